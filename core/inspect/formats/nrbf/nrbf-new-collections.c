/* Assembling the object of a collection, as .NET would have it after adding the items. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/nrbf/nrbf-assembler.h"

/* The game adds more as it fills the collection. */
#define FIRST_BUCKETS 3

/* .NET's defaults: 200%, and the bits of 0.72. */
#define GROW_FACTOR 200
#define LOAD_FACTOR 0x3F3851EC

/* The id of the comparer that the collection at @site has, or 0. */
static guint32
find_comparer (const SvlNrbfAssembler *assembler, SvlNrbfSite site)
{
  const SvlNrbfStream *stream = assembler->describer.stream;
  SvlNrbfCollection collection;
  SvlNrbfRecord record;
  SvlReader in = svl_nrbf_site_read (&site, &record);

  if (!record.class || !record.class->collection ||
      !svl_nrbf_find_object (&site.stream, record.id) ||
      !svl_nrbf_read_collection (site.stream, record.class, in, &collection) ||
      !collection.fields[SVL_NRBF_ROLE_COMPARER])
    return 0;

  site.slot = collection.fields[SVL_NRBF_ROLE_COMPARER];
  svl_nrbf_site_read (&site, &record);
  return svl_nrbf_find_object (&stream, record.id) ? record.id : 0;
}

/* One that is made anew keeps its comparer, and any other shares that of the first of its class.
 * Where there is none, only a repair may leave it out. */
static gboolean
write_comparer (SvlNrbfAssembler *assembler,
                const SvlNrbfPending *pending,
                const SvlNrbfClass *class,
                GError **error)
{
  const SvlNrbfStream *stream = assembler->describer.stream;
  const SvlNrbfClass *first = svl_nrbf_find_class (stream, class->name, &(guint){ 0 });
  g_autofree char *item = svl_nrbf_dup_item_type (pending->type, class);
  g_autofree char *key = svl_nrbf_class_has (class, SVL_NRBF_HAS_PAIRS)
                           ? svl_nrbf_dup_key_type (item ? item : "")
                         : svl_nrbf_class_has (class, SVL_NRBF_IS_TABLE)
                           ? svl_nrbf_dup_key_type (pending->type)
                           : g_strdup (item);
  gboolean is_remade = assembler->typed == assembler->document;
  guint32 id = 0;

  if (is_remade)
    id = find_comparer (assembler,
                        svl_nrbf_get_site (svl_node_get_body (assembler->typed, pending->node)));
  if (id == 0 && first)
    id = find_comparer (assembler, (SvlNrbfSite){ stream, first->first });

  if (id > 0) {
    svl_append_u32 (g_string_append_c (assembler->out, SVL_NRBF_REFERENCE), id);
  } else if (class->collection->comparer) {
    char *type = g_strdup_printf ("%s<%s>", class->collection->comparer, key ? key : "object");

    svl_nrbf_assembler_defer (
      assembler, (SvlNrbfPending){ SVL_NO_NODE, svl_nrbf_describer_take_id (&assembler->describer),
                                   svl_nrbf_assembler_keep (assembler, type) });
  } else if (is_remade) {
    g_string_append_c (assembler->out, SVL_NRBF_NULL);
  } else {
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The save does not show how a %s compares its keys"), pending->type);
  }
  return TRUE;
}

static const char *
keep_array_type (SvlNrbfAssembler *assembler, const char *item_type)
{
  return svl_nrbf_assembler_keep (assembler,
                                  g_strconcat (item_type ? item_type : "object", "[]", NULL));
}

SvlNrbfPending
svl_nrbf_plan_keys (SvlNrbfAssembler *assembler, SvlNode node, const char *type, guint32 id)
{
  const char *key_type = svl_nrbf_assembler_keep (assembler, svl_nrbf_dup_key_type (type));
  gboolean is_untyped = svl_nrbf_kind_is_untyped_table (svl_nrbf_find_collection_kind (type));

  return (SvlNrbfPending){ node, id, keep_array_type (assembler, is_untyped ? NULL : key_type),
                           SVL_NRBF_TABLE_KEYS, key_type ? key_type : "string" };
}

gboolean
svl_nrbf_write_collection (SvlNrbfAssembler *assembler,
                           const SvlNrbfPending *pending,
                           const SvlNrbfClass *class,
                           GError **error)
{
  SvlNrbfDescriber *describer = &assembler->describer;
  g_autofree char *item_type = svl_nrbf_dup_item_type (pending->type, class);
  const guint32 numbers[SVL_NRBF_N_ROLES] = {
    [SVL_NRBF_ROLE_COUNT] = svl_node_get_n_children (assembler->typed, pending->node),
    [SVL_NRBF_ROLE_BUCKETS] = class->items_field >= 0 ? FIRST_BUCKETS : 0,
    [SVL_NRBF_ROLE_GROW_FACTOR] = GROW_FACTOR,
    [SVL_NRBF_ROLE_LOAD_FACTOR] = LOAD_FACTOR,
  };
  SvlNrbfPart part = svl_nrbf_class_has (class, SVL_NRBF_IS_TABLE) ? SVL_NRBF_TABLE_VALUES
                                                                   : SVL_NRBF_CHILDREN;

  svl_nrbf_begin_object (describer, class, pending->id);
  for (guint i = 0; i < class->n_fields; i++) {
    SvlNrbfRole role = class->fields[i].role;

    if (role == SVL_NRBF_ROLE_ITEMS)
      svl_nrbf_assembler_defer (
        assembler, (SvlNrbfPending){ pending->node, svl_nrbf_describer_take_id (describer),
                                     keep_array_type (assembler, item_type), part });
    else if (role == SVL_NRBF_ROLE_KEYS)
      svl_nrbf_assembler_defer (assembler,
                                svl_nrbf_plan_keys (assembler, pending->node, pending->type,
                                                    svl_nrbf_describer_take_id (describer)));
    else if (role == SVL_NRBF_ROLE_UNUSED)
      g_string_append_c (assembler->out, SVL_NRBF_NULL);
    else if (role != SVL_NRBF_ROLE_COMPARER)
      svl_append_u32 (assembler->out, numbers[role]);
    else if (!write_comparer (assembler, pending, class, error))
      return FALSE;
  }
  return TRUE;
}
