#include "references/mending.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "inspect/patches/clearing.h"
#include "inspect/references/consequences.h"
#include "inspect/references/id-counters.h"
#include "inspect/references/renewing.h"
#include "shell/edits.h"

/* A larger save may take a noticeable time to analyse again. */
#define SMALL_SAVE_BYTES 500000

typedef struct {
  SvlReferences *references; /* Of some earlier revision, perhaps. */
  GArray *nodes;
  SvlNode node;
  gboolean is_inside;
  char *source;
} Work;

static Work *
work_new (SvlReferenceTracker *tracker, SvlNode node)
{
  Work work = { svl_references_ref (svl_reference_tracker_get_references (tracker)), .node = node };

  return g_memdup2 (&work, sizeof work);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  svl_free_on_worker (work->references, (GDestroyNotify) svl_references_unref);
  g_clear_pointer (&work->nodes, g_array_unref);
  g_free (work->source);
  g_free (work);
}

static SvlEditLength
judge_length (const SvlDocument *document)
{
  return svl_document_get_size (document) > SMALL_SAVE_BYTES ? SVL_EDIT_LONG : SVL_EDIT_QUICK;
}

static SvlReferences *
analyse (const Work *work, SvlDocument *base, const SvlProgress *progress, GError **error)
{
  return svl_references_get_document (work->references) == base
           ? svl_references_ref (work->references)
           : svl_references_new_revised (work->references, base, progress, error);
}

static GArray *
list_dangling (const Work *work, const SvlReferences *references)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  for (guint i = 0; i < work->nodes->len; i++) {
    SvlNode node = g_array_index (work->nodes, SvlNode, i);

    if (svl_document_contains (svl_references_get_document (references), node))
      g_array_append_val (nodes, node);
  }
  return svl_references_list_dangling (references, nodes);
}

static void
mend_references (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  const Work *work = data;
  g_autoptr (SvlReferences) references = analyse (work, result->base, progress, error);
  g_autoptr (SvlEdit) edit = svl_edit_new (result->base);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GArray) dangling = references ? list_dangling (work, references) : NULL;
  guint32 target = references ? svl_references_find_entity (references, work->node) : SVL_NO_INDEX;

  if (!references)
    return;

  if (work->node == SVL_NO_NODE) {
    if (!svl_references_clear (references, dangling, edit, changed, error))
      return;
    result->message = g_strdup_printf (
      ngettext ("%u reference cleared", "%u references cleared", dangling->len), dangling->len);
  } else if (target == SVL_NO_INDEX) {
    svl_fail (error, SVL_ERROR_REFUSED, _ ("That entity is no longer in the save"));
    return;
  } else {
    if (!svl_references_retarget (references, dangling, target, edit, changed, error))
      return;
    result->message = g_strdup_printf (
      ngettext ("%u reference retargeted", "%u references retargeted", dangling->len),
      dangling->len);
  }
  result->revision = svl_edit_commit (edit);
}

static void
mend_counters (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlReferences) references = analyse (data, result->base, progress, error);

  if (references)
    result->revision = svl_references_raise_counters (references, error);
}

static void
announce (SvlEditResult *result, const SvlRenewed *renewed)
{
  result->selection = renewed->node;
  if (renewed->n_positions > 0)
    result->message = g_strdup_printf (
      ngettext ("%u reference was renumbered to keep its target",
                "%u references were renumbered to keep their targets", renewed->n_positions),
      renewed->n_positions);
  else if (renewed->n_ids > 0)
    result->message = g_strdup_printf (
      ngettext ("The copy has %u fresh id", "The copy has %u fresh ids", renewed->n_ids),
      renewed->n_ids);
}

static void
add_record (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  const Work *work = data;
  g_autoptr (SvlReferences) references = analyse (work, result->base, progress, error);
  SvlRenewed renewed = { SVL_NO_NODE };

  if (!references)
    return;

  result->revision =
    work->source
      ? svl_references_paste (references,
                              &(SvlPasting){ work->node, work->is_inside, svl_text (work->source) },
                              &renewed, progress, error)
      : svl_references_duplicate (references, work->node, &renewed, error);
  announce (result, &renewed);
}

static void
add_edit (SvlReferenceTracker *tracker, const SvlEditType *type, Work *work)
{
  SvlSession *session = svl_reference_tracker_get_session (tracker);

  svl_edit_queue_add (svl_session_get_queue (session), type, work,
                      judge_length (svl_session_get_document (session)), NULL);
}

void
svl_mend_references (SvlReferenceTracker *tracker, GArray *nodes, SvlNode target)
{
  static const SvlEditType type = { mend_references, NULL, work_free };
  Work *work = work_new (tracker, target);

  work->nodes = g_array_ref (nodes);
  add_edit (tracker, &type, work);
}

void
svl_mend_counters (SvlReferenceTracker *tracker)
{
  static const SvlEditType type = { mend_counters, NULL, work_free };

  add_edit (tracker, &type, work_new (tracker, SVL_NO_NODE));
}

static const SvlEditType addition = { add_record, NULL, work_free };

static Work *
work_new_adding (SvlReferenceTracker *tracker, const SvlEditRequest *request)
{
  Work *work = work_new (tracker, request->node);

  work->is_inside = request->kind == SVL_EDIT_APPEND;
  work->source = request->kind != SVL_EDIT_DUPLICATE ? g_strdup (request->text) : NULL;
  return work;
}

void
svl_mend_add (SvlReferenceTracker *tracker, const SvlEditRequest *request)
{
  add_edit (tracker, &addition, work_new_adding (tracker, request));
}

void
svl_mend_add_instead (SvlReferenceTracker *tracker, const SvlEditRequest *request)
{
  SvlSession *session = svl_reference_tracker_get_session (tracker);
  const SvlDocument *document = svl_session_get_document (session);

  svl_edit_queue_substitute (
    svl_session_get_queue (session), &addition, work_new_adding (tracker, request),
    request->kind == SVL_EDIT_DUPLICATE ? svl_edits_judge_length (document, request)
                                        : judge_length (document));
}
