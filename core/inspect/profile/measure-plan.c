#include "inspect/profile/measure-plan.h"

#include "base/error.h"
#include "inspect/browse/sections.h"

/* What a node is to the sections: 0 if nothing, this, or else the index of its section plus 1. */
#define HOLDS_SECTIONS G_MAXUINT32

/* The document has no edits, so its nodes count up as the entries do. */
typedef struct {
  SvlMeasurePlan *plan;
  const SvlDocument *document;
  guint32 *roles; /* By node. */
  guint32 last_role;
  guint32 mark;
} Planner;

static void
clear_section (gpointer data)
{
  SvlPlannedSection *section = data;

  g_free (section->name);
  g_free (section->path);
  g_array_unref (section->runs);
  g_array_unref (section->records);
}

static gboolean
is_one_list (const SvlDocument *document, const SvlSection *section)
{
  return section->nodes->len == 1 &&
         svl_node_is_list (document, g_array_index (section->nodes, SvlNode, 0));
}

/* Without a rule, many like items are taken for a level's objects, and the rest for flat values. */
static int
choose_phase (const SvlRules *rules, const SvlDocument *document, const SvlSection *section)
{
  const char *phase = svl_rules_get_phase (rules, section);
  gint64 number;

  if (!phase)
    return section->nodes->len > 1 || is_one_list (document, section) ? SVL_PHASE_LEVEL
                                                                      : SVL_PHASE_CAMPAIGN;
  if (g_ascii_string_to_signed (phase, 10, G_MININT64, G_MAXINT64, &number, NULL))
    return (int) CLAMP (number, SVL_PHASE_CAMPAIGN, SVL_PHASE_RELINK - 1);
  if (g_str_equal (phase, "hero"))
    return SVL_PHASE_HERO;
  return g_str_equal (phase, "level") ? SVL_PHASE_LEVEL : SVL_PHASE_CAMPAIGN;
}

static void
set_role (Planner *planner, SvlNode node, guint32 role)
{
  planner->roles[node] = role;
  while ((node = svl_node_get_parent (planner->document, node)) != SVL_NO_NODE &&
         !planner->roles[node])
    planner->roles[node] = HOLDS_SECTIONS;
}

static void
add_section (Planner *planner, const SvlRules *rules, const SvlSection *section)
{
  const SvlDocument *document = planner->document;
  GArray *sections = planner->plan->sections;
  SvlPlannedSection planned = {
    .name = g_strdup (section->name),
    .path = g_strdup (section->path),
    .phase = choose_phase (rules, document, section),
    .bytes = section->bytes,
    .runs = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .records = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };

  g_array_append_val (sections, planned);
  for (guint i = 0; i < section->nodes->len; i++) {
    SvlNode node = g_array_index (section->nodes, SvlNode, i);

    if (node != svl_document_get_root (document) && !is_one_list (document, section)) {
      set_role (planner, node, sections->len);
      continue;
    }
    SVL_FOREACH_CHILD (child, document, node)
      set_role (planner, child, sections->len);
  }
}

static int
compare_marks (gconstpointer first, gconstpointer second)
{
  const SvlIdMark *a = first;
  const SvlIdMark *b = second;

  return (a->entry > b->entry) - (a->entry < b->entry);
}

static void
add_mark (SvlMeasurePlan *plan, SvlNode node, guint32 entity, guint32 space, gboolean is_link)
{
  SvlIdMark mark = { node, entity + 1, MIN (space, plan->spaces->len - 1) & G_MAXINT32,
                     is_link != FALSE };

  g_array_append_val (plan->marks, mark);
}

static void
add_marks (SvlMeasurePlan *plan, const SvlReferences *references)
{
  guint32 n_spaces;
  guint32 n_entities;
  const SvlIdSpace *spaces = svl_references_get_spaces (references, &n_spaces);
  const SvlEntity *entities = svl_references_get_entities (references, &n_entities);
  const SvlReference *all = svl_references_get_all (references, &plan->n_references);

  for (guint32 i = 0; i < n_spaces; i++)
    g_ptr_array_add (plan->spaces, g_strdup (spaces[i].name));
  /* For references that were looked for in no space. */
  g_ptr_array_add (plan->spaces, g_strdup (""));

  for (guint32 i = 0; i < n_entities; i++)
    add_mark (plan, entities[i].node, i, entities[i].space, FALSE);

  for (guint32 i = 0; i < plan->n_references; i++) {
    gboolean dangles = all[i].target == SVL_NO_INDEX;

    add_mark (plan, all[i].node, dangles ? n_entities + i : all[i].target,
              dangles ? all[i].space : entities[all[i].target].space, TRUE);
    plan->totals.links += !dangles;
  }
  g_array_sort (plan->marks, compare_marks);
}

static SvlSurveyMove *
add_move (Planner *planner, SvlSurveyMoveKind kind, SvlNode node)
{
  GArray *moves = planner->plan->moves;

  while (kind != SVL_SURVEY_LEAVE &&
         g_array_index (planner->plan->marks, SvlIdMark, planner->mark).entry < node)
    planner->mark++;
  g_array_append_vals (moves, &(SvlSurveyMove){ kind, node, planner->mark }, 1);
  return &g_array_index (moves, SvlSurveyMove, moves->len - 1);
}

/* A record that is too large for one piece is gone into, and what it holds are records too. */
static gboolean
is_inner_record (const Planner *planner, SvlNode node)
{
  const SvlDocument *document = planner->document;
  SvlNode parent = svl_node_get_parent (document, node);
  SvlNode end = MIN (svl_node_skip (document, parent, svl_document_get_root (document)),
                     planner->plan->n_entries);

  return end - parent > SVL_ENTRIES_PER_PIECE &&
         svl_node_get_first_child (document, node) != SVL_NO_NODE;
}

static void
take (Planner *planner, SvlNode node)
{
  SvlMeasurePlan *plan = planner->plan;
  SvlSurveyMove *run = &g_array_index (plan->moves, SvlSurveyMove, plan->moves->len - 1);
  guint32 role = planner->roles[node];
  SvlPlannedSection *section = role ? &g_array_index (plan->sections, SvlPlannedSection, role - 1)
                                    : NULL;

  if (run->kind != SVL_SURVEY_TAKE || role != planner->last_role) {
    if (section)
      g_array_append_val (section->runs, plan->moves->len);
    run = add_move (planner, SVL_SURVEY_TAKE, node);
  }

  planner->last_role = role;
  run->n_neighbours++;
  if (!section)
    return;

  SVL_FOREACH_NODE (inner, planner->document, node) {
    if (inner == node || is_inner_record (planner, inner)) {
      g_array_append_val (section->records, section->n_entries);
      plan->totals.objects++;
    }
    run->n_entries++;
    section->n_entries++;
    plan->totals.values += svl_node_has_value (planner->document, inner) != FALSE;
  }
}

static void
add_moves (Planner *planner)
{
  const SvlDocument *document = planner->document;
  SvlNode parent = SVL_NO_NODE;
  SvlNode node = svl_document_get_root (document);

  planner->roles[node] = HOLDS_SECTIONS;
  do {
    if (node == SVL_NO_NODE) {
      add_move (planner, SVL_SURVEY_LEAVE, parent);
      node = svl_node_get_next_sibling (document, parent);
      parent = svl_node_get_parent (document, parent);
    } else if (planner->roles[node] == HOLDS_SECTIONS) {
      add_move (planner, SVL_SURVEY_ENTER, node);
      planner->plan->totals.values += svl_node_has_value (document, node) != FALSE;
      parent = node;
      node = svl_node_get_first_child (document, node);
    } else {
      take (planner, node);
      node = svl_node_get_next_sibling (document, node);
    }
  } while (parent != SVL_NO_NODE);
}

/* Uses @depths, which has room for every node. */
static guint32
measure_depth (const SvlDocument *document, guint32 *depths)
{
  guint32 deepest = 0;

  SVL_FOREACH_NODE (node, document, svl_document_get_root (document)) {
    SvlNode parent = svl_node_get_parent (document, node);

    depths[node] = parent == SVL_NO_NODE ? 1 : depths[parent] + 1;
    deepest = MAX (deepest, depths[node]);
  }
  return deepest;
}

static SvlMeasurePlan *
plan_new (SvlSaveFile *file)
{
  const SvlDocument *document = svl_save_file_get_document (file);
  SvlMeasurePlan *plan = g_atomic_rc_box_new0 (SvlMeasurePlan);

  plan->file = svl_save_file_ref (file);
  plan->size = svl_document_get_size (document);
  plan->sections = g_array_new (FALSE, FALSE, sizeof (SvlPlannedSection));
  g_array_set_clear_func (plan->sections, clear_section);
  plan->moves = g_array_new (FALSE, FALSE, sizeof (SvlSurveyMove));
  plan->marks = g_array_new (FALSE, FALSE, sizeof (SvlIdMark));
  plan->spaces = g_ptr_array_new_with_free_func (g_free);
  plan->n_entries = svl_document_get_node_limit (document);
  plan->totals.progress = 1;
  return plan;
}

SvlMeasurePlan *
svl_measure_plan_new (SvlSaveFile *file,
                      const SvlReferences *references,
                      const SvlProgress *progress,
                      GError **error)
{
  const SvlDocument *document = svl_save_file_get_document (file);
  const SvlRules *rules = references ? svl_references_get_rules (references) : NULL;
  g_autofree char *damage = svl_save_file_dup_damage_message (file);
  g_autoptr (SvlMeasurePlan) plan = NULL;
  g_autoptr (GPtrArray) sections = NULL;
  g_autofree guint32 *roles = NULL;
  Planner planner;

  g_return_val_if_fail (!references || svl_references_get_document (references) == document, NULL);

  if (damage) {
    svl_fail (error, SVL_ERROR_MALFORMED, "%s", damage);
    svl_prefix_place (error, svl_save_file_get_path (file), 0);
    return NULL;
  }

  plan = plan_new (file);
  if (references)
    add_marks (plan, references);
  g_array_append_vals (plan->marks, &(SvlIdMark){ G_MAXUINT32 }, 1);
  if (!svl_progress_update (progress, 0.3, error))
    return NULL;

  roles = g_new0 (guint32, plan->n_entries);
  planner = (Planner){ plan, document, roles };
  sections = svl_rules_find_sections (rules, document);
  for (guint i = 0; i < sections->len; i++)
    add_section (&planner, rules, g_ptr_array_index (sections, i));
  add_moves (&planner);
  plan->totals.objects = MAX (plan->totals.objects, plan->marks->len - 1 - plan->n_references);
  plan->depth = measure_depth (document, roles);

  return svl_progress_update (progress, 1, error) ? g_steal_pointer (&plan) : NULL;
}

SvlMeasurePlan *
svl_measure_plan_ref (SvlMeasurePlan *plan)
{
  return g_atomic_rc_box_acquire (plan);
}

static void
clear_plan (gpointer data)
{
  SvlMeasurePlan *plan = data;

  svl_save_file_unref (plan->file);
  g_array_unref (plan->sections);
  g_array_unref (plan->moves);
  g_array_unref (plan->marks);
  g_ptr_array_unref (plan->spaces);
}

void
svl_measure_plan_unref (SvlMeasurePlan *plan)
{
  g_atomic_rc_box_release_full (plan, clear_plan);
}

SvlTally
svl_measure_plan_get_totals (const SvlMeasurePlan *plan)
{
  return plan->totals;
}
