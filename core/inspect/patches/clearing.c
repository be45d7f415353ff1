#include "inspect/patches/clearing.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/paths/path-find.h"
#include "inspect/references/consequences.h"
#include "inspect/references/infer/shape.h"
#include "inspect/references/positions.h"
#include "inspect/source/source.h"

/* How the references of one field are cleared. */
typedef struct {
  gboolean is_known;
  gboolean has_own_none; /* Some of its values say none already. */
  SvlName item_name;     /* That of the elements which hold them as items of lists, if any do. */
  char *none;            /* NULL for JSON's null. */
} Habit;

typedef struct {
  const SvlReferences *references;
  const SvlDocument *document;
  SvlEdit *edit;
  GArray *cleared;
  GArray *habits; /* By field. */
  GString *scratch;
  const guint32 *shifts; /* By entity. */
} Clearer;

static gboolean
is_called (const SvlDocument *document, SvlNode node, const char *name)
{
  return g_ascii_strcasecmp (svl_node_get_name (document, node).data, name) == 0;
}

static gboolean
is_item (const SvlDocument *document, SvlNode node)
{
  return node != svl_document_get_root (document) &&
         (svl_node_get_name_id (document, node) == SVL_NO_NAME ||
          is_called (document, node, "li") || svl_node_get_occurrence (document, node) > 0);
}

/* What stands for the reference: itself, or a wrapper that holds nothing else, as in {"$ref": 7}.
 */
static SvlNode
find_holder (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (document, node);

  return !is_item (document, node) && parent != SVL_NO_NODE &&
             parent != svl_document_get_root (document) && !svl_node_has_value (document, parent) &&
             svl_node_get_n_children (document, parent) == 1 &&
             (svl_node_get_kind (document, node) != SVL_NODE_ELEMENT || is_item (document, parent))
           ? parent
           : node;
}

/* Sets @habit to the commonest way in which the field's other values say none, if any does. */
static gboolean
learn_none (const Clearer *clearer, const SvlField *field, Habit *habit)
{
  const SvlDocument *document = clearer->document;
  g_autoptr (GArray) nodes = svl_document_find (document, field->pattern, NULL);
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint most = 0;

  for (guint i = 0; nodes && i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    SvlText value = svl_text_strip (svl_node_get_value (document, node, clearer->scratch));
    char *text;
    guint count;

    if (!svl_node_has_value (document, node) ||
        svl_references_find_reference (clearer->references, node) != SVL_NO_INDEX ||
        (svl_shape_of (value) != SVL_SHAPE_NONE && !svl_text_is (value, "0")))
      continue;

    text = g_strndup (value.data, value.length);
    count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, text)) + 1;
    if (count > most) {
      most = count;
      g_free (habit->none);
      habit->none = svl_node_get_kind (document, node) == SVL_NODE_NULL ? NULL : g_strdup (text);
    }
    g_hash_table_insert (counts, text, GUINT_TO_POINTER (count));
  }
  return most > 0;
}

/* A game that reads a number or a GUID is likeliest to accept another. */
static char *
guess_none (const Clearer *clearer, SvlNode node)
{
  SvlText value = svl_text_strip (svl_node_get_value (clearer->document, node, clearer->scratch));

  if (svl_shape_of (value) == SVL_SHAPE_GUID)
    return g_strcanon (g_strndup (value.data, value.length), "-", '0');
  return g_strdup (svl_text_is_number (value) ? "-1" : "");
}

static void
find_none (const Clearer *clearer, const SvlReference *reference, Habit *habit)
{
  guint32 n_fields;
  const SvlField *fields = svl_references_get_fields (clearer->references, &n_fields);
  const SvlRule *rule = svl_rules_find_role (svl_references_get_rules (clearer->references),
                                             clearer->document, reference->node);

  habit->is_known = TRUE;
  habit->has_own_none = learn_none (clearer, &fields[reference->field], habit);
  if (habit->has_own_none)
    return;
  if (rule && rule->none) {
    habit->none = g_strndup (rule->none, strcspn (rule->none, "|"));
    return;
  }

  for (guint32 i = 0; i < n_fields; i++)
    if (i != reference->field && fields[i].role == SVL_FIELD_REFERENCE &&
        fields[i].space == reference->space && learn_none (clearer, &fields[i], habit))
      return;
  habit->none = guess_none (clearer, reference->node);
}

static void
clear_habit (gpointer habit)
{
  g_free (((Habit *) habit)->none);
}

/* An element that happens to be alone is an item too, if its like elsewhere are. */
static GArray *
find_lists (const SvlReferences *references)
{
  const SvlDocument *document = svl_references_get_document (references);
  GArray *habits = g_array_new (FALSE, TRUE, sizeof (Habit));
  guint32 n_fields, count;
  const SvlReference *all = svl_references_get_all (references, &count);

  svl_references_get_fields (references, &n_fields);
  g_array_set_clear_func (g_array_set_size (habits, n_fields), clear_habit);
  for (guint32 i = 0; i < count; i++) {
    Habit *habit = &g_array_index (habits, Habit, all[i].field);
    SvlNode holder = find_holder (document, all[i].node);

    if (habit->item_name == SVL_NO_NAME &&
        svl_node_get_kind (document, holder) == SVL_NODE_ELEMENT && is_item (document, holder))
      habit->item_name = svl_node_get_name_id (document, holder);
  }
  return habits;
}

/* In a dictionary that is kept as a list of keys and a list of values, the other half of @item. */
static SvlNode
find_other_half (const SvlDocument *document, SvlNode item)
{
  SvlNode list = svl_node_get_parent (document, item);
  SvlNode dictionary = svl_node_get_parent (document, list);
  const char *other = is_called (document, list, "keys")     ? "values"
                      : is_called (document, list, "values") ? "keys"
                                                             : NULL;

  if (!other || dictionary == SVL_NO_NODE)
    return SVL_NO_NODE;

  SVL_FOREACH_CHILD (child, document, dictionary)
    if (is_called (document, child, other) &&
        svl_node_get_n_children (document, child) == svl_node_get_n_children (document, list))
      return svl_node_get_nth_child (document, child, svl_node_get_position (document, item));
  return SVL_NO_NODE;
}

static gboolean
remove_node (const Clearer *clearer, SvlNode node, GError **error)
{
  if (node == SVL_NO_NODE || !svl_document_contains (svl_edit_get_draft (clearer->edit), node))
    return TRUE;

  g_array_append_val (clearer->cleared, node);
  return svl_edit_remove (clearer->edit, node, error);
}

/* A string or an object cannot be set to null, so it is written anew after its key. */
static gboolean
make_null (const Clearer *clearer, SvlNode node, GError **error)
{
  g_autoptr (GString) source = g_string_new (NULL);

  g_array_append_val (clearer->cleared, node);
  if (svl_node_get_kind (clearer->document, node) == SVL_NODE_NUMBER)
    return svl_edit_set_value (clearer->edit, node, svl_text ("null"), SVL_SET_FORCE, error);

  svl_node_append_source (clearer->document, node, G_MAXSIZE, source);
  svl_node_append_value_source (clearer->document, node, G_MAXSIZE,
                                g_string_truncate (clearer->scratch, 0));
  g_string_append (g_string_truncate (source, source->len - clearer->scratch->len), "null");
  return svl_edit_replace (clearer->edit, node, svl_text_of_string (source), error);
}

/* The part of the packed list @text that stands for an empty place, if it has one. */
static char *
dup_empty_part (SvlText text)
{
  while (text.length > 0) {
    SvlText part = svl_take_packed_part (&text);

    if (svl_text_is (part, "-1"))
      return g_strndup (part.data, part.length);
  }
  return NULL;
}

/* The parts of one value come one after another, and it is noted once. */
static void
note_cleared (const Clearer *clearer, SvlNode node)
{
  if (clearer->cleared->len == 0 ||
      g_array_index (clearer->cleared, SvlNode, clearer->cleared->len - 1) != node)
    g_array_append_val (clearer->cleared, node);
}

/* Clears a reference that is only a part of its value. It leaves a plain list with a separator. */
static gboolean
clear_part (const Clearer *clearer, const SvlReference *reference, GError **error)
{
  const SvlRule *rule =
    svl_references_get_fields (clearer->references, NULL)[reference->field].rule;
  g_autofree char *text = svl_node_dup_value (svl_edit_get_draft (clearer->edit), reference->node);
  g_autofree char *none = rule && rule->none ? g_strndup (rule->none, strcspn (rule->none, "|"))
                                             : dup_empty_part (svl_text (text));
  gsize start = reference->id_start;
  gsize end = start + reference->id_length;

  note_cleared (clearer, reference->node);
  if (none)
    return svl_reference_set_id (reference, clearer->edit, reference->node, svl_text (none), error);
  if (rule && text[end - start] && !svl_is_packed (svl_text (text)))
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("The reference is a part of this value, and its rule does not say how none is spelt"));

  /* A prefix goes with its id. */
  while (start > 0 && !strchr (SVL_PACKING_SEPARATORS, text[start - 1]))
    start--;
  end += strcspn (text + end, SVL_PACKING_SEPARATORS);
  if (start == 0)
    end += strspn (text + end, SVL_PACKING_SEPARATORS);
  while (start > 0 && strchr (SVL_PACKING_SEPARATORS, text[start - 1]))
    start--;
  memmove (text + start, text + end, strlen (text + end) + 1);
  return svl_edit_set_value (clearer->edit, reference->node, svl_text (text), SVL_SET_FORCE, error);
}

static gboolean
renumber (const Clearer *clearer, const SvlReference *reference, GError **error)
{
  g_autofree char *position = svl_entity_dup_position (
    &svl_references_get_entities (clearer->references, NULL)[reference->target],
    -(gint64) clearer->shifts[reference->target]);

  note_cleared (clearer, reference->node);
  return svl_reference_set_id (reference, clearer->edit, reference->node, svl_text (position),
                               error);
}

static gboolean
clear_one (const Clearer *clearer, const SvlReference *reference, GError **error)
{
  const SvlDocument *document = clearer->document;
  Habit *habit = &g_array_index (clearer->habits, Habit, reference->field);
  SvlNode node = reference->node, holder = find_holder (document, node);
  SvlNodeKind kind = svl_node_get_kind (document, holder);
  gboolean is_in_list =
    is_item (document, holder) ||
    (kind == SVL_NODE_ELEMENT && svl_node_get_name_id (document, holder) == habit->item_name);

  if (reference->target != SVL_NO_INDEX && clearer->shifts[reference->target] > 0)
    return renumber (clearer, reference, error);
  if (reference->is_key)
    return remove_node (clearer, node, error);
  if (svl_references_get_fields (clearer->references, NULL)[reference->field].is_packed)
    return clear_part (clearer, reference, error);
  if (svl_references_get_fields (clearer->references, NULL)[reference->field].reason ==
      SVL_REASON_FORMAT)
    return svl_node_get_name_id (document, node) == SVL_NO_NAME ? remove_node (clearer, node, error)
                                                                : make_null (clearer, node, error);
  if (!habit->is_known)
    find_none (clearer, reference, habit);

  /* Where its like say none, a holder is a record that happens to have no other field. */
  if (is_in_list && (holder == node || !habit->has_own_none))
    return remove_node (clearer, holder, error) &&
           remove_node (clearer, find_other_half (document, holder), error);
  if (kind == SVL_NODE_OBJECT && svl_node_get_name (document, node).data[0] == '$')
    return make_null (clearer, holder, error);

  /* A path has no spelling of none: serializers that write paths leave the field out. */
  if (!svl_node_has_value (document, node) ||
      svl_references_get_fields (clearer->references, NULL)[reference->field].reason ==
        SVL_REASON_PATHS)
    return remove_node (clearer, holder, error);

  if (!habit->none)
    return make_null (clearer, node, error);

  g_array_append_val (clearer->cleared, node);
  return svl_edit_set_value (clearer->edit, node, svl_text (habit->none), SVL_SET_FORCE, error);
}

/* In document order, but the parts of one value from the last, so that the others stay in place. */
static int
compare_references (gconstpointer a, gconstpointer b, gpointer references)
{
  const SvlReference *all = svl_references_get_all (references, NULL);
  guint32 first = *(const guint32 *) a, second = *(const guint32 *) b;
  int order = (first > second) - (first < second);

  return all[first].node == all[second].node ? -order : order;
}

gboolean
svl_references_clear (const SvlReferences *references,
                      const GArray *indices,
                      SvlEdit *edit,
                      GArray *cleared,
                      GError **error)
{
  const SvlDocument *document = svl_references_get_document (references);
  g_autoptr (GArray) habits = find_lists (references);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GArray) order = g_array_copy ((GArray *) indices);
  g_autofree guint32 *shifts =
    svl_references_measure_shifts (references, svl_edit_get_draft (edit));
  Clearer clearer = { references, document, edit, cleared, habits, scratch, shifts };

  g_array_sort_with_data (order, compare_references, (gpointer) references);
  for (guint i = 0; i < order->len; i++) {
    const SvlReference *reference =
      &svl_references_get_all (references, NULL)[g_array_index (order, guint32, i)];

    if (svl_document_contains (svl_edit_get_draft (edit), reference->node) &&
        !clear_one (&clearer, reference, error)) {
      g_autofree char *path = svl_node_dup_path (document, reference->node);

      return svl_prefix_place (error, path, 0);
    }
  }
  return TRUE;
}
