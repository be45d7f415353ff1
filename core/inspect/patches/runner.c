#include "inspect/patches/runner.h"

#include "base/error.h"
#include "inspect/patches/clearing.h"
#include "inspect/references/orphans.h"

#define NODES_PER_UPDATE 1024

/* One bulk edit, made ready for its nodes. */
typedef struct {
  SvlRunner *runner;
  const SvlBulkEdit *edit;
  GPtrArray *values; /* Of an expression, for each node. */
  GRegex *regex;
  GString *scratch;
} Change;

static void
clear_change (Change *change)
{
  g_clear_pointer (&change->values, g_ptr_array_unref);
  g_clear_pointer (&change->regex, g_regex_unref);
  g_string_free (change->scratch, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Change, clear_change)

static void
clear_step_outcome (gpointer step)
{
  g_free (((SvlStepOutcome *) step)->problem);
}

static void
begin_draft (SvlRunner *runner, SvlDocument *document)
{
  const SvlProgress *progress = runner->options.progress;

  g_clear_pointer (&runner->query, svl_query_free);
  g_clear_pointer (&runner->edit, svl_edit_free);
  runner->edit = svl_edit_new (document);
  runner->draft = svl_edit_get_draft (runner->edit);
  runner->query = svl_query_new (runner->draft, progress ? progress->cancellable : NULL);
}

void
svl_runner_init (SvlRunner *runner, SvlDocument *document, const SvlBulkOptions *options)
{
  *runner = (SvlRunner){ .last_added = SVL_NO_NODE, .outcome = g_new0 (SvlOutcome, 1) };
  if (options)
    runner->options = *options;
  if (runner->options.references)
    runner->references = svl_references_ref (runner->options.references);

  runner->outcome->changed = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  runner->outcome->cleared = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  runner->outcome->steps = g_array_new (FALSE, TRUE, sizeof (SvlStepOutcome));
  g_array_set_clear_func (runner->outcome->steps, clear_step_outcome);
  begin_draft (runner, document);
}

void
svl_runner_clear (SvlRunner *runner)
{
  g_clear_pointer (&runner->query, svl_query_free);
  g_clear_pointer (&runner->edit, svl_edit_free);
  g_clear_pointer (&runner->references, svl_references_unref);
  g_clear_pointer (&runner->outcome, svl_outcome_free);
}

SvlOutcome *
svl_runner_finish (SvlRunner *runner)
{
  runner->outcome->document = svl_edit_commit (runner->edit);
  return g_steal_pointer (&runner->outcome);
}

GArray *
svl_runner_find (SvlRunner *runner, const char *text, GError **error)
{
  g_autoptr (SvlPath) path =
    svl_path_parse (text, svl_document_get_path_style (runner->draft), error);

  return path ? svl_query_find (runner->query, path, error) : NULL;
}

void
svl_runner_begin_step (SvlRunner *runner)
{
  g_array_set_size (runner->outcome->steps, runner->outcome->steps->len + 1);
}

static SvlStepOutcome *
get_step (const SvlRunner *runner)
{
  return &g_array_index (runner->outcome->steps, SvlStepOutcome, runner->outcome->steps->len - 1);
}

gboolean
svl_runner_excuse (SvlRunner *runner, GError *cause, GError **error)
{
  if (!runner->options.is_lenient || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_propagate_error (error, cause);
    return FALSE;
  }

  if (!get_step (runner)->problem) {
    get_step (runner)->problem = g_strdup (cause->message);
    runner->outcome->n_problems++;
  }
  g_error_free (cause);
  return TRUE;
}

/* References are found in a revision, so the changes so far become one. */
static gboolean
update_references (SvlRunner *runner, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlDocument) document = svl_edit_commit (runner->edit);
  g_autoptr (SvlReferences) earlier = g_steal_pointer (&runner->references);

  begin_draft (runner, document);
  if (!earlier)
    runner->references = svl_references_new (document, runner->options.rules, progress, error);
  else if (svl_references_get_document (earlier) != document)
    runner->references = svl_references_new_revised (earlier, document, progress, error);
  else
    runner->references = g_steal_pointer (&earlier);
  return runner->references != NULL;
}

static gboolean
clear_references (SvlRunner *runner, GError **error)
{
  g_autoptr (GArray) orphans = svl_references_find_stranded (
    runner->references, svl_references_get_document (runner->references), runner->draft);
  GArray *cleared = runner->outcome->cleared;
  guint n_before = cleared->len;
  gboolean is_done =
    svl_references_clear (runner->references, orphans, runner->edit, cleared, error);

  for (guint i = n_before; i < cleared->len; i++)
    svl_query_note_change (runner->query, g_array_index (cleared, SvlNode, i));
  return is_done;
}

static GRegex *
compile_search (const SvlBulkEdit *edit, GError **error)
{
  g_autofree char *text = g_utf8_make_valid (edit->text, -1);
  g_autofree char *escaped = g_regex_escape_string (text, -1);

  if (edit->flags & SVL_BULK_REGEX && !g_regex_check_replacement (edit->with, NULL, error))
    return NULL;
  return g_regex_new (edit->flags & SVL_BULK_REGEX ? text : escaped,
                      edit->flags & SVL_BULK_IGNORE_CASE ? G_REGEX_CASELESS : G_REGEX_DEFAULT,
                      G_REGEX_MATCH_NOTEMPTY, error);
}

static gboolean
prepare (Change *change, const GArray *nodes, const SvlProgress *progress, GError **error)
{
  SvlRunner *runner = change->runner;
  const SvlBulkEdit *edit = change->edit;
  g_autoptr (SvlExpression) expression = NULL;

  switch (edit->kind) {
  case SVL_BULK_COMPUTE:
    expression =
      svl_expression_parse (edit->text, svl_document_get_path_style (runner->draft), error);
    change->values = expression ? svl_query_evaluate (runner->query, expression, nodes, error)
                                : NULL;
    return change->values != NULL;
  case SVL_BULK_REPLACE_TEXT:
    change->regex = compile_search (edit, error);
    return change->regex != NULL;
  case SVL_BULK_REMOVE:
    return !(edit->flags & SVL_BULK_CLEAR_REFERENCES) || nodes->len == 0 ||
           update_references (runner, progress, error);
  default:
    return TRUE;
  }
}

static gboolean
note (SvlRunner *runner, SvlNode node)
{
  if (node == SVL_NO_NODE)
    return FALSE;

  g_array_append_val (runner->outcome->changed, node);
  get_step (runner)->n_changed++;
  svl_query_note_change (runner->query, node);
  return TRUE;
}

static gboolean
set_value (const Change *change, SvlNode node, SvlText value, GError **error)
{
  SvlRunner *runner = change->runner;
  gboolean is_same =
    svl_text_equal (svl_node_get_value (runner->draft, node, change->scratch), value);

  return svl_edit_set_value (
           runner->edit, node, value,
           change->edit->flags & SVL_BULK_FORCE ? SVL_SET_FORCE : SVL_SET_KEEP_TYPE, error) &&
         (is_same || note (runner, node));
}

static gboolean
replace_text (const Change *change, SvlNode node, GError **error)
{
  const SvlBulkEdit *edit = change->edit;
  SvlText old = svl_node_get_value (change->runner->draft, node, change->scratch);
  g_autofree char *replaced = NULL;

  /* A value with a NUL in it is no text, and would lose what follows that. */
  if (!g_utf8_validate_len (old.data, old.length, NULL) ||
      !g_regex_match_full (change->regex, old.data, (gssize) old.length, 0, 0, NULL, NULL))
    return TRUE;

  replaced = (edit->flags & SVL_BULK_REGEX ? g_regex_replace : g_regex_replace_literal) (
    change->regex, old.data, (gssize) old.length, 0, edit->with, 0, error);
  return replaced && set_value (change, node, svl_text (replaced), error);
}

/* Finding the end of a long list takes its time, which a run of additions is spared. */
static SvlNode
append (SvlRunner *runner, SvlNode parent, SvlText source, GError **error)
{
  const SvlDocument *draft = runner->draft;
  SvlNode last = runner->last_added;

  if (last != SVL_NO_NODE && svl_document_contains (draft, last) &&
      svl_node_get_parent (draft, last) == parent &&
      svl_node_get_kind (draft, last) != SVL_NODE_ATTRIBUTE &&
      svl_node_get_next_sibling (draft, last) == SVL_NO_NODE)
    return runner->last_added = svl_edit_insert_after (runner->edit, last, source, error);
  return runner->last_added = svl_edit_append (runner->edit, parent, source, error);
}

static gboolean
change_node (const Change *change, guint index, SvlNode node, GError **error)
{
  SvlRunner *runner = change->runner;
  SvlText text = svl_text (change->edit->text ? change->edit->text : "");

  switch (change->edit->kind) {
  case SVL_BULK_SET:
    return set_value (change, node, text, error);
  case SVL_BULK_COMPUTE:
    return set_value (change, node, svl_text_of_string (change->values->pdata[index]), error);
  case SVL_BULK_REPLACE_TEXT:
    return replace_text (change, node, error);
  case SVL_BULK_REMOVE:
    return svl_edit_remove (runner->edit, node, error) && note (runner, node);
  case SVL_BULK_APPEND:
    return note (runner, append (runner, node, text, error));
  case SVL_BULK_PREPEND:
    return note (runner, svl_edit_prepend (runner->edit, node, text, error));
  case SVL_BULK_INSERT_AFTER:
    return note (runner, svl_edit_insert_after (runner->edit, node, text, error));
  default:
    return svl_edit_replace (runner->edit, node, text, error) && note (runner, node);
  }
}

gboolean
svl_runner_change (SvlRunner *runner,
                   const SvlBulkEdit *edit,
                   const GArray *nodes,
                   const SvlProgress *progress,
                   GError **error)
{
  g_auto (Change) change = { runner, edit, .scratch = g_string_new (NULL) };
  gboolean clears = edit->kind == SVL_BULK_REMOVE && edit->flags & SVL_BULK_CLEAR_REFERENCES;
  double prepared = clears ? 0.8 : 0;
  GError *cause = NULL;
  SvlProgressPart part;

  get_step (runner)->n_matched = nodes->len;
  if (!prepare (&change, nodes, svl_progress_part (&part, progress, 0, prepared), &cause))
    return svl_runner_excuse (runner, cause, error);

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    g_autofree char *path = NULL;

    if (i % NODES_PER_UPDATE == 0 &&
        !svl_progress_update (progress, prepared + (1 - prepared) * i / nodes->len, error))
      return FALSE;

    /* It may have gone with an earlier one that held it. */
    if (!svl_document_contains (runner->draft, node) || change_node (&change, i, node, &cause))
      continue;

    path = svl_node_dup_path (runner->draft, node);
    svl_prefix_place (&cause, path, 0);
    if (!svl_runner_excuse (runner, g_steal_pointer (&cause), error))
      return FALSE;
  }

  return !clears || nodes->len == 0 || clear_references (runner, &cause) ||
         svl_runner_excuse (runner, cause, error);
}
