#include "compare/compare-take.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/units.h"
#include "shell/edit-queue.h"
#include "widgets/dialogs.h"

typedef struct {
  SvlView *view;
  SvlComparison *comparison;
  guint32 difference; /* SVL_NO_INDEX takes all of @node. */
  SvlNode node;

  guint32 n_dangling;
  char *example;
} Request;

static void
make (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  Request *request = data;
  g_autoptr (SvlTake) take = NULL;

  if (result->base != svl_comparison_get_document (request->comparison, SVL_NEW)) {
    svl_fail (error, SVL_ERROR_REFUSED,
              _ ("Nothing was taken, because the save changed meanwhile"));
    return;
  }

  take = svl_take_new (request->comparison);
  if (request->difference != SVL_NO_INDEX)
    svl_take_add (take,
                  &svl_comparison_get_differences (request->comparison, NULL)[request->difference]);
  else
    svl_take_add_node (take, request->node);

  request->n_dangling = svl_take_count_dangling (take, &request->example);
  result->revision = svl_take_apply (take, error);
}

static void
on_answered (gpointer queue, const char *id)
{
  if (g_str_equal (id, "take"))
    svl_edit_queue_proceed (queue);
  else
    svl_edit_queue_give_up (queue);
}

static void
ask_about_dangling (const Request *request)
{
  const SvlAnswer answers[] = { { "take", _ ("_Take Anyway"), SVL_ANSWER_DESTRUCTIVE }, { NULL } };
  g_autofree char *count = svl_format_count (request->n_dangling);
  g_autofree char *body = g_strdup_printf (
    ngettext ("%s reference would point at an entity that the save does not have: %s",
              "%s references would point at entities that the save does not have, such as %s",
              request->n_dangling),
    count, request->example);

  svl_ask (GTK_WIDGET (request->view), _ ("Leave References Dangling?"), body, NULL, answers,
           on_answered, svl_session_get_queue (svl_view_get_session (request->view)));
}

static gboolean
approve (gpointer data, const SvlEditResult *result)
{
  const Request *request = data;

  if (request->n_dangling > 0)
    ask_about_dangling (request);
  return request->n_dangling == 0;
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
svl_compare_take (SvlView *view, SvlComparison *comparison, guint32 difference, SvlNode node)
{
  static const SvlEditType type = { make, approve, free_request };
  Request request = { view, svl_comparison_ref (comparison), difference, node };

  svl_edit_queue_add (svl_session_get_queue (svl_view_get_session (view)), &type,
                      g_memdup2 (&request, sizeof request), SVL_EDIT_LONG, NULL);
}
