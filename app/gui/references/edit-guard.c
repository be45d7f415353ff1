#include "references/edit-guard.h"

#include <glib/gi18n.h>

#include "inspect/references/consequences.h"
#include "inspect/references/map-keys.h"
#include "inspect/references/orphans.h"
#include "inspect/references/positions.h"
#include "inspect/references/renewing.h"
#include "references/mending.h"
#include "references/screening.h"
#include "shell/bulk-edits.h"
#include "widgets/dialogs.h"

#define MAX_ORPHANS_READ 2000
#define MAX_NAMED_ORPHANS 5

/* An edit that is made with the analysis of the revision that it starts from. */
typedef struct {
  SvlReferences *references;
  SvlEditKind kind;
  SvlNode node;
  char *text;
  GArray *nodes;
  char *pattern;
} Work;

#define LARGE_SAVE_BYTES 5000000

struct _SvlEditGuard {
  GObject parent_instance;

  SvlReferenceTracker *tracker;
  SvlEditQueue *queue;
  GtkWidget *parent;

  gboolean was_screened; /* The edit that is held may strand references. */
  gboolean awaits_analysis;
  guint resuming;
  Work *offer; /* What the question on screen offers in place of the edit. */
};

G_DEFINE_FINAL_TYPE (SvlEditGuard, svl_edit_guard, G_TYPE_OBJECT)

static Work *
work_new (SvlReferences *references, const SvlEditRequest *request)
{
  Work work = { svl_references_ref (references), request->kind, request->node,
                g_strdup (request->text),        NULL,          g_strdup (request->pattern) };

  work.nodes = request->nodes ? g_array_ref (request->nodes)
                              : g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SvlNode)),
                                                     &request->node, 1);
  return g_memdup2 (&work, sizeof work);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  svl_free_on_worker (work->references, (GDestroyNotify) svl_references_unref);
  g_array_unref (work->nodes);
  g_free (work->pattern);
  g_free (work->text);
  g_free (work);
}

static void
change_id (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  Work *work = data;

  result->revision = svl_references_change_id (
    work->references, svl_references_find_id_owner (work->references, work->node), work->text,
    work->kind == SVL_EDIT_FORCE_VALUE ? SVL_SET_FORCE : SVL_SET_KEEP_TYPE, error);
}

static const SvlEditType id_change = { change_id, NULL, work_free };

static void
on_answered (gpointer owner, const char *answer)
{
  SvlEditGuard *self = owner;
  Work *offer = g_steal_pointer (&self->offer);

  if (g_str_equal (answer, "update"))
    svl_edit_queue_substitute (self->queue, &id_change, g_steal_pointer (&offer), SVL_EDIT_QUICK);
  else if (g_str_equal (answer, "clear"))
    svl_bulk_edits_clear_too (svl_reference_tracker_get_session (self->tracker),
                              &(SvlEditRequest){ .nodes = offer->nodes, .pattern = offer->pattern },
                              offer->references);
  else if (g_str_equal (answer, "proceed"))
    svl_edit_queue_proceed (self->queue);
  else
    svl_edit_queue_give_up (self->queue);
  g_clear_pointer (&offer, work_free);
}

static void
describe_orphans (const SvlReferences *references, const GArray *orphans, GString *text)
{
  g_autofree char *previous = NULL;
  guint n_named = 0, n_more = orphans->len;

  g_string_printf (text,
                   ngettext ("%u reference would lose its target:",
                             "%u references would lose their targets:", orphans->len),
                   orphans->len);
  g_string_append_c (text, '\n');
  for (guint i = 0; i < MIN (orphans->len, MAX_ORPHANS_READ) && n_named < MAX_NAMED_ORPHANS; i++) {
    g_autofree char *place =
      svl_references_dup_place (references, g_array_index (orphans, guint32, i));

    if (g_strcmp0 (place, previous) == 0)
      continue;
    g_string_append_printf (text, "\n%s", place);
    g_free (previous);
    previous = g_steal_pointer (&place);
    n_named++;
    n_more--;
  }
  if (n_more > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("… and %u more", "… and %u more", n_more), n_more);
}

static gboolean
ask_about_orphans (SvlEditGuard *self,
                   SvlReferences *references,
                   const SvlEditRequest *request,
                   const SvlEditResult *result)
{
  gboolean is_removal = request->kind == SVL_EDIT_REMOVE;
  g_autoptr (GArray) orphans =
    svl_references_find_stranded (references, result->base, result->revision);
  guint n_displaced =
    is_removal ? svl_references_drop_displaced (references, result->revision, orphans) : 0;
  const SvlAnswer for_removal[] = {
    { "proceed", _ ("_Remove Only"), SVL_ANSWER_DESTRUCTIVE },
    { "clear", orphans->len > 0 ? _ ("Remove and C_lear References") : _ ("Remove and Re_number"),
      SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  const SvlAnswer for_change[] = { { "proceed", _ ("C_hange"), SVL_ANSWER_DESTRUCTIVE }, { NULL } };
  g_autoptr (GString) body = g_string_new (NULL);

  if (orphans->len > 0)
    describe_orphans (references, orphans, body);
  if (n_displaced > 0)
    g_string_append_printf (
      g_string_append (body, body->len > 0 ? "\n\n" : ""),
      ngettext ("%u reference is a position further down the list. With Remove Only it is not "
                "renumbered, and leads to the wrong record.",
                "%u references are positions further down the list. With Remove Only they are not "
                "renumbered, and lead to the wrong records.",
                n_displaced),
      n_displaced);
  if (body->len == 0)
    return FALSE;

  self->offer = work_new (references, request);
  svl_ask (self->parent,
           !is_removal        ? _ ("Change Anyway?")
           : orphans->len > 0 ? _ ("Clear References Too?")
                              : _ ("Renumber References Too?"),
           body->str, NULL, is_removal ? for_removal : for_change, on_answered, self);
  return TRUE;
}

static char *
describe_new_id (const SvlReferences *references, guint32 rival, guint n_followers)
{
  GString *text = g_string_new (NULL);
  g_autofree char *label = rival != SVL_NO_INDEX ? svl_references_dup_label (references, rival)
                                                 : NULL;

  if (n_followers > 0)
    g_string_printf (text,
                     ngettext ("%u reference has the old id, and would be left dangling.",
                               "%u references have the old id, and would be left dangling.",
                               n_followers),
                     n_followers);
  if (n_followers > 0 && label)
    g_string_append (text, "\n\n");
  if (label)
    g_string_append_printf (text, _ ("“%s” has the new id already."), label);
  return g_string_free (text, FALSE);
}

static gboolean
ask_about_id (SvlEditGuard *self, SvlReferences *references, const SvlEditRequest *request)
{
  const SvlAnswer with_followers[] = {
    { "proceed", _ ("Change _Only the Id"), SVL_ANSWER_PLAIN },
    { "update", _ ("_Update References"), SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  const SvlAnswer without[] = { { "proceed", _ ("C_hange"), SVL_ANSWER_DESTRUCTIVE }, { NULL } };
  guint32 index = svl_references_find_id_owner (references, request->node);
  const SvlEntity *entity = &svl_references_get_entities (references, NULL)[index];
  g_autoptr (GArray) followers = svl_references_find_followers (references, index);
  g_autofree char *body = describe_new_id (
    references, svl_references_find_id (references, entity->space, request->text), followers->len);

  if (!*body || g_str_equal (entity->id, request->text))
    return FALSE;

  self->offer = work_new (references, request);
  svl_ask (self->parent,
           followers->len > 0 ? _ ("Update References Too?") : _ ("Use an Id That Is Taken?"), body,
           NULL, followers->len > 0 ? with_followers : without, on_answered, self);
  return TRUE;
}

static gboolean
sets_a_value (const SvlEditRequest *request)
{
  return request->kind == SVL_EDIT_SET_VALUE || request->kind == SVL_EDIT_FORCE_VALUE;
}

static gboolean
pastes (const SvlEditRequest *request)
{
  return request->kind == SVL_EDIT_APPEND || request->kind == SVL_EDIT_INSERT_AFTER;
}

static gboolean
may_add_entities (const SvlReferences *references,
                  const SvlEditRequest *request,
                  const SvlEditResult *result)
{
  return pastes (request) &&
         (svl_node_get_first_child (result->revision, result->selection) != SVL_NO_NODE ||
          svl_rules_have_positions (svl_references_get_rules (references)));
}

/* The usual edit would refuse a key that is taken, or give a copy one that is no id. */
gboolean
svl_edit_guard_take_over (SvlEditGuard *self, const SvlEditRequest *request)
{
  const SvlReferences *references = svl_reference_tracker_get_references (self->tracker);
  const SvlDocument *document =
    svl_session_get_document (svl_reference_tracker_get_session (self->tracker));
  gboolean is_ours = FALSE;

  if (!references || !svl_document_contains (document, request->node))
    return FALSE;

  if (request->kind == SVL_EDIT_DUPLICATE)
    is_ours = svl_references_find_key_owner (references, request->node) != SVL_NO_INDEX;
  else if (pastes (request) && request->text)
    is_ours =
      svl_references_find_rival (references, document,
                                 &(SvlPasting){ request->node, request->kind == SVL_EDIT_APPEND,
                                                svl_text (request->text) }) != SVL_NO_NODE;
  if (is_ours)
    svl_mend_add (self->tracker, request);
  return is_ours;
}

static gboolean
may_concern_references (const SvlReferences *references, const SvlEditRequest *request)
{
  if (sets_a_value (request))
    return references && svl_references_find_id_owner (references, request->node) != SVL_NO_INDEX;
  return request->kind == SVL_EDIT_REMOVE || request->kind == SVL_EDIT_REPLACE ||
         request->kind == SVL_EDIT_DUPLICATE || request->kind == SVL_EDIT_OTHER;
}

static void
on_screened (gpointer owner, gboolean is_harmless)
{
  SvlEditGuard *self = owner;

  self->was_screened = !is_harmless;
  if (is_harmless)
    svl_edit_queue_proceed (self->queue);
  else
    svl_edit_queue_ask_again (self->queue);
}

gboolean
svl_edit_guard_approve (SvlEditGuard *self,
                        const SvlEditRequest *request,
                        const SvlEditResult *result)
{
  gboolean is_current = svl_reference_tracker_hurry (self->tracker);
  SvlReferences *references = svl_reference_tracker_get_references (self->tracker);
  gboolean takes_away = !sets_a_value (request) && request->kind != SVL_EDIT_DUPLICATE;
  gboolean needs_screening = request->kind == SVL_EDIT_OTHER && !self->was_screened &&
                             svl_document_get_size (result->base) > LARGE_SAVE_BYTES;

  self->was_screened = FALSE;
  if (references && may_add_entities (references, request, result)) {
    svl_mend_add_instead (self->tracker, request);
    return FALSE;
  }
  if (svl_reference_tracker_is_stopped (self->tracker) ||
      !may_concern_references (references, request))
    return TRUE;

  if (needs_screening && references) {
    svl_screen_edit (svl_reference_tracker_get_session (self->tracker), references, result,
                     on_screened, self);
    return FALSE;
  }
  if (takes_away && references &&
      svl_references_can_judge (references, result->base, result->revision))
    return !ask_about_orphans (self, references, request, result);

  if (!is_current) {
    self->awaits_analysis = TRUE;
    return FALSE;
  }
  if (sets_a_value (request))
    return !ask_about_id (self, references, request);

  svl_mend_add_instead (self->tracker, request);
  return FALSE;
}

static gboolean
resume (gpointer data)
{
  SvlEditGuard *self = data;

  self->resuming = 0;
  svl_edit_queue_ask_again (self->queue);
  return G_SOURCE_REMOVE;
}

/* The edit comes after the signal, so that its other handlers see the result that it announces. */
static void
on_tracker_changed (SvlEditGuard *self)
{
  if (self->awaits_analysis && (svl_reference_tracker_is_current (self->tracker) ||
                                svl_reference_tracker_is_stopped (self->tracker))) {
    self->awaits_analysis = FALSE;
    self->resuming = g_idle_add_full (G_PRIORITY_HIGH, resume, self, NULL);
  }
}

static void
stop_waiting (SvlEditGuard *self)
{
  self->awaits_analysis = FALSE;
  g_clear_handle_id (&self->resuming, g_source_remove);
}

static void
svl_edit_guard_finalize (GObject *object)
{
  SvlEditGuard *self = SVL_EDIT_GUARD (object);

  stop_waiting (self);
  g_clear_pointer (&self->offer, work_free);
  g_object_unref (self->tracker);

  G_OBJECT_CLASS (svl_edit_guard_parent_class)->finalize (object);
}

static void
svl_edit_guard_class_init (SvlEditGuardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_edit_guard_finalize;
}

static void
svl_edit_guard_init (SvlEditGuard *self)
{
}

SvlEditGuard *
svl_edit_guard_new (SvlReferenceTracker *tracker, GtkWidget *parent)
{
  SvlEditGuard *self = g_object_new (SVL_TYPE_EDIT_GUARD, NULL);
  SvlSession *session = svl_reference_tracker_get_session (tracker);

  self->tracker = g_object_ref (tracker);
  self->queue = svl_session_get_queue (session);
  self->parent = parent;
  svl_session_observe (session, "closing", G_CALLBACK (stop_waiting), self);
  g_signal_connect_object (tracker, "changed", G_CALLBACK (on_tracker_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
