#include "shell/session.h"

#include "inspect/browse/selection.h"
#include "inspect/edit/changes.h"
#include "inspect/edit/history.h"
#include "inspect/rules/library.h"
#include "widgets/properties.h"

struct _SvlSession {
  GObject parent_instance;

  SvlJobs *jobs;

  SvlSaveFile *file;
  SvlHistory *history;
  GArray *edits;
  guint n_edits;
  SvlRules *rules;
  gboolean rules_were_set;
  GPtrArray *sections;
  SvlNode selection;
  GArray *many;
  char *pattern;
};

G_DEFINE_FINAL_TYPE (SvlSession, svl_session, G_TYPE_OBJECT)

enum {
  PROP_FILE = 1,
  PROP_DOCUMENT,
  PROP_SAVED_DOCUMENT,
  PROP_RULES,
  PROP_SECTIONS,
  PROP_SELECTION,
  PROP_HAS_SAVE,
  PROP_HAS_SELECTION,
  PROP_EDITABLE,
  PROP_N_EDITS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint closing_signal, opened_signal, rules_warning_signal;

static void
notify (SvlSession *self, guint id)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

typedef struct {
  SvlDocument *document;
  SvlRules *rules;
} SectionsInput;

static void
free_sections_input (gpointer data)
{
  SectionsInput *input = data;

  svl_document_unref (input->document);
  g_clear_pointer (&input->rules, svl_rules_unref);
  g_free (input);
}

static gpointer
find_sections (gpointer data, const SvlProgress *progress, GError **error)
{
  const SectionsInput *input = data;

  return svl_rules_find_sections (input->rules, input->document);
}

static void
on_sections_found (gpointer owner, gpointer input, gpointer sections, const GError *error)
{
  SvlSession *self = owner;

  g_clear_pointer (&self->sections, g_ptr_array_unref);
  self->sections = sections;
  notify (self, PROP_SECTIONS);
}

static const SvlJobType sections_job = {
  .run = find_sections,
  .done = on_sections_found,
  .free_input = free_sections_input,
  .free_result = (GDestroyNotify) g_ptr_array_unref,
};

static void
update_sections (SvlSession *self)
{
  SectionsInput input = { svl_document_ref (svl_session_get_document (self)),
                          svl_rules_ref (self->rules) };

  svl_jobs_start (self->jobs, &sections_job, self, NULL, g_memdup2 (&input, sizeof input));
}

static void
free_revisions (gpointer data)
{
  SvlDocument **revisions = data;

  svl_document_unref (revisions[0]);
  svl_document_unref (revisions[1]);
  g_free (revisions);
}

static gpointer
list_edits (gpointer input, const SvlProgress *progress, GError **error)
{
  SvlDocument **revisions = input;

  return svl_document_list_changes (revisions[0], revisions[1]);
}

static void
on_edits_listed (gpointer owner, gpointer input, gpointer edits, const GError *error)
{
  SvlSession *self = owner;

  self->edits = edits;
  self->n_edits = self->edits->len;
  notify (self, PROP_N_EDITS);
}

/* Whether there are any is known at once, and how many a moment later. */
static void
count_edits (SvlSession *self)
{
  static const SvlJobType job = { list_edits, on_edits_listed, free_revisions,
                                  (GDestroyNotify) g_array_unref };
  SvlDocument *revisions[] = { svl_session_get_document (self),
                               svl_session_get_saved_document (self) };

  g_clear_pointer (&self->edits, g_array_unref);
  if (svl_document_find_first_change (revisions[0], revisions[1]) == SVL_NO_NODE) {
    self->edits = g_array_new (FALSE, FALSE, sizeof (SvlChange));
    self->n_edits = 0;
    svl_jobs_drop (self->jobs, &job, self);
    return;
  }

  self->n_edits = MAX (self->n_edits, 1);
  svl_document_ref (revisions[0]);
  svl_document_ref (revisions[1]);
  svl_jobs_start (self->jobs, &job, self, NULL, g_memdup2 (revisions, sizeof revisions));
}

static void
announce_revision (SvlSession *self)
{
  count_edits (self);
  update_sections (self);
  notify (self, PROP_DOCUMENT);
  notify (self, PROP_N_EDITS);
}

static void
announce_selection (SvlSession *self)
{
  notify (self, PROP_SELECTION);
  notify (self, PROP_HAS_SELECTION);
}

static void
announce_saved (SvlSession *self)
{
  notify (self, PROP_SAVED_DOCUMENT);
  notify (self, PROP_FILE);
  notify (self, PROP_EDITABLE);
}

static void
forget_many (SvlSession *self)
{
  g_clear_pointer (&self->many, g_array_unref);
  g_clear_pointer (&self->pattern, g_free);
}

/* Announces the step from @before, and selects @wanted or the nearest ancestor that is left. */
static void
arrive (SvlSession *self, const SvlDocument *before, SvlNode wanted)
{
  SvlNode previous = self->selection;
  gboolean had_many = self->many != NULL;

  while (wanted != SVL_NO_NODE && !svl_document_contains (svl_session_get_document (self), wanted))
    wanted = svl_document_contains (before, wanted) ? svl_node_get_parent (before, wanted)
                                                    : SVL_NO_NODE;

  /* Several nodes stay selected while all are there. */
  if (had_many &&
      (wanted != previous || !svl_nodes_are_all_in (self->many, svl_session_get_document (self))))
    forget_many (self);
  self->selection = wanted;
  announce_revision (self);
  if (wanted != previous || had_many != (self->many != NULL))
    announce_selection (self);
}

static void
travel (SvlSession *self, void (*move) (SvlHistory *history))
{
  const SvlDocument *before = svl_session_get_document (self);
  SvlNode changed;

  move (self->history);
  changed = svl_document_find_first_change (svl_session_get_document (self), before);
  arrive (self, before, changed != SVL_NO_NODE ? changed : self->selection);
}

static void
forget_file (SvlSession *self)
{
  svl_free_on_worker (g_steal_pointer (&self->history), (GDestroyNotify) svl_history_free);
  svl_free_on_worker (g_steal_pointer (&self->file), (GDestroyNotify) svl_save_file_unref);
  g_clear_pointer (&self->sections, g_ptr_array_unref);
  g_clear_pointer (&self->edits, g_array_unref);
  forget_many (self);
}

static void
svl_session_dispose (GObject *object)
{
  SvlSession *self = SVL_SESSION (object);

  g_object_run_dispose (G_OBJECT (self->jobs));

  G_OBJECT_CLASS (svl_session_parent_class)->dispose (object);
}

static void
svl_session_finalize (GObject *object)
{
  SvlSession *self = SVL_SESSION (object);

  forget_file (self);
  g_clear_pointer (&self->rules, svl_rules_unref);
  g_object_unref (self->jobs);

  G_OBJECT_CLASS (svl_session_parent_class)->finalize (object);
}

static void
svl_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SvlSession *self = SVL_SESSION (object);
  gpointer pointers[] = {
    [PROP_FILE] = self->file,
    [PROP_DOCUMENT] = svl_session_get_document (self),
    [PROP_SAVED_DOCUMENT] = svl_session_get_saved_document (self),
    [PROP_RULES] = self->rules,
    [PROP_SECTIONS] = self->sections,
  };

  switch (id) {
  case PROP_SELECTION:
    g_value_set_uint (value, self->selection);
    break;
  case PROP_HAS_SAVE:
    g_value_set_boolean (value, self->file != NULL);
    break;
  case PROP_HAS_SELECTION:
    g_value_set_boolean (value, self->selection != SVL_NO_NODE);
    break;
  case PROP_EDITABLE:
    g_value_set_boolean (value, svl_session_is_editable (self));
    break;
  case PROP_N_EDITS:
    g_value_set_uint (value, self->n_edits);
    break;
  default:
    g_value_set_pointer (value, pointers[id]);
  }
}

static void
svl_session_class_init (SvlSessionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = svl_session_get_property;
  object_class->dispose = svl_session_dispose;
  object_class->finalize = svl_session_finalize;

  properties[PROP_FILE] = svl_readable_pointer ("file");
  properties[PROP_DOCUMENT] = svl_readable_pointer ("document");
  properties[PROP_SAVED_DOCUMENT] = svl_readable_pointer ("saved-document");
  properties[PROP_RULES] = svl_readable_pointer ("rules");
  properties[PROP_SECTIONS] = svl_readable_pointer ("sections");
  properties[PROP_SELECTION] = svl_readable_uint ("selection");
  properties[PROP_HAS_SAVE] = svl_readable_boolean ("has-save");
  properties[PROP_HAS_SELECTION] = svl_readable_boolean ("has-selection");
  properties[PROP_EDITABLE] = svl_readable_boolean ("editable");
  properties[PROP_N_EDITS] = svl_readable_uint ("n-edits");
  g_object_class_install_properties (object_class, N_PROPS, properties);

  closing_signal = svl_plain_signal_new ("closing", SVL_TYPE_SESSION);
  opened_signal = svl_plain_signal_new ("opened", SVL_TYPE_SESSION);
  rules_warning_signal = g_signal_new ("rules-warning", SVL_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
svl_session_init (SvlSession *self)
{
  self->jobs = svl_jobs_new ();
  self->selection = SVL_NO_NODE;
}

SvlSession *
svl_session_new (void)
{
  return g_object_new (SVL_TYPE_SESSION, NULL);
}

void
svl_session_observe (SvlSession *self, const char *signal, GCallback callback, gpointer object)
{
  g_signal_connect_object (self, signal, callback, object, G_CONNECT_SWAPPED);
}

SvlJobs *
svl_session_get_jobs (SvlSession *self)
{
  return self->jobs;
}

SvlSaveFile *
svl_session_get_file (SvlSession *self)
{
  return self->file;
}

SvlDocument *
svl_session_get_document (SvlSession *self)
{
  return self->history ? svl_history_get_current (self->history) : NULL;
}

SvlDocument *
svl_session_get_saved_document (SvlSession *self)
{
  return self->history ? svl_history_get_saved (self->history) : NULL;
}

GPtrArray *
svl_session_get_sections (SvlSession *self)
{
  return self->sections;
}

gboolean
svl_session_is_editable (SvlSession *self)
{
  return self->file && svl_save_file_check_editable (self->file, NULL);
}

GArray *
svl_session_get_edits (SvlSession *self)
{
  return self->edits;
}

guint
svl_session_get_n_edits (SvlSession *self)
{
  return self->n_edits;
}

SvlRules *
svl_session_get_rules (SvlSession *self)
{
  return self->rules;
}

static void
take_matching_rules (SvlSession *self)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  g_clear_pointer (&self->rules, svl_rules_unref);
  self->rules = svl_rules_find_for (svl_session_get_document (self), warnings);
  self->rules_were_set = FALSE;
  for (guint i = 0; i < warnings->len; i++)
    g_signal_emit (self, rules_warning_signal, 0, warnings->pdata[i]);
}

void
svl_session_set_rules (SvlSession *self, SvlRules *rules)
{
  G_GNUC_UNUSED g_autoptr (SvlRules) old = self->rules;

  self->rules = svl_rules_ref (rules);
  self->rules_were_set = TRUE;
  update_sections (self);
  notify (self, PROP_RULES);
}

void
svl_session_find_rules (SvlSession *self)
{
  take_matching_rules (self);
  update_sections (self);
  notify (self, PROP_RULES);
}

void
svl_session_set_file (SvlSession *self, SvlSaveFile *file, SvlNode selection)
{
  g_autoptr (SvlRules) old_rules = svl_rules_ref (self->rules);

  if (self->file)
    g_signal_emit (self, closing_signal, 0);

  forget_file (self);
  self->file = svl_save_file_ref (file);
  self->history = svl_history_new (svl_save_file_get_document (file),
                                   (GBoxedCopyFunc) svl_document_ref,
                                   (GDestroyNotify) svl_document_unref);
  self->selection = selection;
  if (!self->rules_were_set || !svl_rules_match (self->rules, svl_session_get_document (self)))
    take_matching_rules (self);

  g_signal_emit (self, opened_signal, 0);
  announce_revision (self);
  announce_saved (self);
  notify (self, PROP_HAS_SAVE);
  if (self->rules != old_rules)
    notify (self, PROP_RULES);
  announce_selection (self);
}

void
svl_session_set_saved (SvlSession *self, SvlSaveFile *file, SvlDocument *document)
{
  svl_save_file_ref (file);
  svl_save_file_unref (self->file);
  self->file = file;

  svl_history_set_saved (self->history, document);
  count_edits (self);
  announce_saved (self);
  notify (self, PROP_N_EDITS);
}

void
svl_session_push (SvlSession *self, SvlDocument *revision, SvlNode selection)
{
  const SvlDocument *before = svl_session_get_document (self);

  if (revision == before)
    return;

  svl_history_push (self->history, revision);
  arrive (self, before, selection != SVL_NO_NODE ? selection : self->selection);
}

gboolean
svl_session_can_undo (SvlSession *self)
{
  return self->history && svl_history_can_undo (self->history);
}

gboolean
svl_session_can_redo (SvlSession *self)
{
  return self->history && svl_history_can_redo (self->history);
}

void
svl_session_undo (SvlSession *self)
{
  if (svl_session_can_undo (self))
    travel (self, svl_history_undo);
}

void
svl_session_redo (SvlSession *self)
{
  if (svl_session_can_redo (self))
    travel (self, svl_history_redo);
}

SvlNode
svl_session_get_selection (SvlSession *self)
{
  return self->selection;
}

void
svl_session_select (SvlSession *self, SvlNode node)
{
  if ((node == self->selection && !self->many) || !self->history)
    return;
  if (node != SVL_NO_NODE && !svl_document_contains (svl_session_get_document (self), node))
    return;

  forget_many (self);
  self->selection = node;
  announce_selection (self);
}

void
svl_session_select_many (SvlSession *self, GArray *nodes, SvlNode lead, const char *pattern)
{
  if (nodes->len < 2) {
    svl_session_select (self, lead);
    return;
  }

  forget_many (self);
  self->many = g_array_ref (nodes);
  self->pattern = g_strdup (pattern);
  self->selection = lead;
  announce_selection (self);
}

GArray *
svl_session_get_many (SvlSession *self)
{
  return self->many;
}

const char *
svl_session_get_pattern (SvlSession *self)
{
  return self->pattern;
}

GArray *
svl_session_list_selected (SvlSession *self)
{
  if (self->many)
    return g_array_ref (self->many);
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SvlNode)), &self->selection,
                              self->selection != SVL_NO_NODE);
}
