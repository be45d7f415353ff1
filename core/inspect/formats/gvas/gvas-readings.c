/* A tag does not say all. Before UE 5.4 it names neither the structs in a map or a set, nor whether
 * their bytes are written as enumerators, and a game may call a struct of its own Box. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/gvas/gvas-private.h"
#include "inspect/formats/read-back.h"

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

gboolean
svl_gvas_check_readings (const SvlDocument *document,
                         SvlNode root,
                         GString *content,
                         GError **error)
{
  /* Without a header, one member may decide how wide the reals of all the others are. */
  SvlNode node = svl_find_misread_node (document, root, svl_text_of_string (content),
                                        svl_node_get_format (document, root) == &svl_gvas_format);

  if (node == SVL_NO_NODE)
    return TRUE;

  while (node != root && !(svl_node_get_tag (document, node) & SVL_GVAS_TAG_MEMBER))
    node = svl_node_get_parent (document, node);
  if (node == root)
    return svl_fail_misread (error);
  return svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("The save does not give the whole type of “%s”, and after these edits it "
                      "would be taken for another. Undo the edit to it, or try another value"),
                   svl_node_get_name (document, node).data);
}
