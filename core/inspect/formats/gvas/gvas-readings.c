/* A tag does not say all. Before UE 5.4 it names neither the structs in a map or a set, nor whether
 * their bytes are written as enumerators, and a game may call a struct of its own Box. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/parser.h"
#include "inspect/formats/gvas/gvas-private.h"
#include "inspect/formats/tour.h"

/* Of two with one size, the one with floats comes first, since those can be told from other bytes.
 */
static const char *const unnamed_keys[] = {
  "Struct", "Guid",     "Vector", "IntVector",      "IntPoint",
  "Color",  "Vector2D", "Quat",   "SoftObjectPath", NULL,
};
static const char *const unnamed_values[] = {
  "Struct",
  "Vector",
  "LinearColor",
  "Vector2D",
  "Quat",
  "Guid",
  "IntVector",
  "DateTime",
  "IntPoint",
  "Color",
  "SoftObjectPath",
  "GameplayTagContainer",
  "InstancedStruct",
  NULL,
};

static gboolean
is_unnamed_struct (const SvlGvasType *type)
{
  return type->detail.length == 0 && svl_gvas_type_is (type, "Struct");
}

static guint
count_choices (const SvlGvasType *type, const char *const *unnamed)
{
  if (is_unnamed_struct (type))
    return g_strv_length ((char **) unnamed);
  return svl_gvas_type_is (type, "Byte") ||
             (svl_gvas_type_is (type, "Struct") && type->kind != SVL_GVAS_PROPERTIES)
           ? 2
           : 1;
}

static SvlGvasType *
choose (SvlGvasTypes *types, SvlGvasType *type, const char *const *unnamed, guint index)
{
  if (index == 0)
    return type;
  if (is_unnamed_struct (type))
    return svl_gvas_types_get (types, unnamed[index]);
  if (svl_gvas_type_is (type, "Byte"))
    return svl_gvas_types_get (types, type->kind == SVL_GVAS_NUMBER ? "Byte" : "uint8");
  return svl_gvas_types_compose (types, type->property, type->name, NULL);
}

SvlGvasType *
svl_gvas_types_get_reading (SvlGvasTypes *types, SvlGvasType *declared, guint index)
{
  gboolean is_set = svl_gvas_type_is (declared, "Set");
  const char *const *unnamed = is_set ? unnamed_keys : unnamed_values;
  gboolean has_items = declared->item && !svl_gvas_type_is (declared, "Struct");
  SvlGvasType *last = declared->value ? declared->value : has_items ? declared->item : declared;
  guint n_last = count_choices (last, unnamed);

  if (index == 0)
    return declared;
  if (index >= n_last * (declared->value ? count_choices (declared->key, unnamed_keys) : 1))
    return NULL;

  last = choose (types, last, unnamed, index % n_last);
  if (declared->value)
    return svl_gvas_types_compose (
      types, declared->property, choose (types, declared->key, unnamed_keys, index / n_last)->name,
      last->name);
  return has_items ? svl_gvas_types_compose (types, declared->property, last->name, NULL) : last;
}

typedef struct {
  const SvlDocument *document;
  SvlTour tour;
  GString *scratch;
} Side;

static gboolean
are_alike (const Side *a, const Side *b)
{
  SvlNode left = a->tour.node, right = b->tour.node;

  if (a->tour.is_leaving || b->tour.is_leaving)
    return a->tour.is_leaving == b->tour.is_leaving;
  return (left == a->tour.top || svl_text_equal (svl_node_get_name (a->document, left),
                                                 svl_node_get_name (b->document, right))) &&
         svl_node_has_value (a->document, left) == svl_node_has_value (b->document, right) &&
         svl_text_equal (svl_node_get_value (a->document, left, a->scratch),
                         svl_node_get_value (b->document, right, b->scratch));
}

/* The same bytes as the same type, where a header says how wide the reals are. */
static gboolean
is_surely_alike (const Side *a, const Side *b)
{
  return !a->tour.is_leaving && !b->tour.is_leaving &&
         !svl_node_get_patch (a->document, a->tour.node) &&
         svl_node_get_format (b->document, b->tour.node) == &svl_gvas_format &&
         svl_node_get_size (a->document, a->tour.node) ==
           svl_node_get_size (b->document, b->tour.node) &&
         g_str_equal (svl_node_get_type_name (a->document, a->tour.node),
                      svl_node_get_type_name (b->document, b->tour.node));
}

/* The first node that @again has otherwise, or SVL_NO_NODE. */
static SvlNode
find_difference (const SvlDocument *document, SvlNode root, const SvlDocument *again)
{
  g_autoptr (GString) left = g_string_new (NULL);
  g_autoptr (GString) right = g_string_new (NULL);
  Side a = { document, { root, root }, left }, b = { again, { 0 }, right };

  do {
    if (is_surely_alike (&a, &b))
      a.tour.is_leaving = b.tour.is_leaving = TRUE;
    else if (!are_alike (&a, &b))
      return a.tour.node;
  } while (svl_tour_advance (&a.tour, document) && svl_tour_advance (&b.tour, again));
  return SVL_NO_NODE;
}

gboolean
svl_gvas_check_readings (const SvlDocument *document,
                         SvlNode root,
                         GString *content,
                         GError **error)
{
  const SvlTree *tree = svl_node_get_whole_tree (document, root);
  g_autoptr (SvlDocument) again = NULL;
  SvlNode node = root;

  if (tree->damage || !svl_node_get_patch (document, root))
    return TRUE;

  again = svl_parse_as (tree->format, svl_text_of_string (content), NULL);
  if (again && !svl_document_get_damage (again) &&
      (node = find_difference (document, root, again)) == SVL_NO_NODE)
    return TRUE;

  while (node != root && !(svl_node_get_tag (document, node) & SVL_GVAS_TAG_MEMBER))
    node = svl_node_get_parent (document, node);
  if (node == root)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("After these edits the properties could no longer be told from the bytes "
                        "around them"));
  return svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("The save does not give the whole type of “%s”, and after these edits it "
                      "would be taken for another. Undo the edit to it, or try another value"),
                   svl_node_get_name (document, node).data);
}
