/* Takes old values into the save as one edit, after a question if references would dangle. */

#include <glib/gi18n.h>

#include "base/units.h"
#include "compare/compare-private.h"
#include "inspect/compare/take.h"
#include "widgets/dialogs.h"

typedef struct {
  SvlComparison *comparison;
  guint32 difference; /* SVL_NO_INDEX takes all of @node. */
  SvlNode node;

  guint32 n_dangling;
  char *example;
} Request;

static gpointer
make_revision (gpointer input, const SvlProgress *progress, GError **error)
{
  Request *request = input;
  g_autoptr (SvlTake) take = svl_take_new (request->comparison);

  if (request->difference != SVL_NO_INDEX)
    svl_take_add (take,
                  &svl_comparison_get_differences (request->comparison, NULL)[request->difference]);
  else
    svl_take_add_node (take, request->node);

  request->n_dangling = svl_take_count_dangling (take, &request->example);
  return svl_take_apply (take, error);
}

static void
on_answered (gpointer owner, const char *id)
{
  SvlCompare *self = owner;
  g_autoptr (SvlDocument) revision = g_steal_pointer (&self->taken);

  if (revision && g_str_equal (id, "take"))
    svl_session_push (self->session, revision);
}

static void
ask_about_dangling (SvlCompare *self, const Request *request)
{
  const SvlAnswer answers[] = { { "take", _ ("_Take Anyway"), SVL_ANSWER_DESTRUCTIVE }, { NULL } };
  g_autofree char *count = svl_format_count (request->n_dangling);
  g_autofree char *body = g_strdup_printf (
    ngettext ("%s reference would point at an entity that the save does not have: %s",
              "%s references would point at entities that the save does not have, such as %s",
              request->n_dangling),
    count, request->example);

  svl_ask (GTK_WIDGET (self->view), _ ("Leave References Dangling?"), body, NULL, answers,
           on_answered, self);
}

static void
on_made (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlCompare *self = owner;
  const Request *request = input;
  g_autoptr (SvlDocument) revision = result;

  if (!revision) {
    svl_session_report (self->session, _ ("Could Not Take That"), error);
  } else if (svl_session_get_document (self->session) !=
             svl_comparison_get_document (request->comparison, SVL_NEW)) {
    svl_session_toast (self->session, _ ("Nothing was taken, because the save changed meanwhile"));
  } else if (request->n_dangling > 0) {
    g_clear_pointer (&self->taken, svl_document_unref);
    self->taken = g_steal_pointer (&revision);
    ask_about_dangling (self, request);
  } else {
    svl_session_push (self->session, revision);
  }
}

static void
free_request (gpointer data)
{
  Request *request = data;

  svl_comparison_unref (request->comparison);
  g_free (request->example);
  g_free (request);
}

void
svl_compare_take (SvlCompare *self, guint32 difference, SvlNode node)
{
  static const SvlJobType take_job = {
    .run = make_revision,
    .done = on_made,
    .free_input = free_request,
    .free_result = (GDestroyNotify) svl_document_unref,
  };
  Request *request = g_new (Request, 1);

  *request = (Request){ svl_comparison_ref (self->comparison), difference, node };
  svl_jobs_start (svl_session_get_jobs (self->session), &take_job, self, _ ("Taking old values…"),
                  request);
}
