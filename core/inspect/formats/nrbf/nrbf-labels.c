/* What the tree calls its nodes and their types. */

#include "inspect/formats/nrbf/nrbf-private.h"

/* A type beyond the room in a tag goes without a name. */
static guint32
intern (SvlNrbfGrower *grower, const char *name)
{
  guint32 id = svl_builder_intern_type (grower->builder, svl_text (name));

  return id <= SVL_NRBF_TAG_TYPE ? id : 0;
}

static guint32
intern_array_type (SvlNrbfGrower *grower, const SvlNrbfRecord *array)
{
  const char head[] = { (char) array->item.kind, (char) array->item.primitive,
                        (char) (array->lengths.length / 4) };
  GString *key = g_string_append_len (g_string_truncate (grower->scratch, 0), head, sizeof head);
  g_autofree char *item = NULL;
  SvlName id;

  svl_append_text (key, array->item.class_name);
  id = svl_names_intern (grower->array_keys, svl_text_of_string (key));
  if (id < grower->array_types->len)
    return g_array_index (grower->array_types, guint32, id);

  g_string_append_c (g_string_assign (key, item = svl_nrbf_dup_slot_name (&array->item)), '[');
  for (gsize i = 4; i < array->lengths.length; i += 4)
    g_string_append_c (key, ',');
  g_string_append_c (key, ']');

  g_array_set_size (grower->array_types, id + 1);
  return g_array_index (grower->array_types, guint32, id) = intern (grower, key->str);
}

guint32
svl_nrbf_intern_type (SvlNrbfGrower *grower, const SvlNrbfRecord *record)
{
  if (!record->class)
    return intern_array_type (grower, record);
  return record->class->type_id = intern (grower, record->class->name);
}

guint32
svl_nrbf_intern_table_type (SvlNrbfGrower *grower, const SvlNrbfClass *class, const char *key_type)
{
  if (!svl_nrbf_kind_is_untyped_table (class->collection))
    return class->type_id;

  g_string_printf (grower->scratch, "%s<%s>", class->name, key_type);
  return intern (grower, grower->scratch->str);
}

static gboolean
is_scalar (const SvlNrbfStream *stream, const char *name)
{
  if (g_str_equal (name, "string") || svl_nrbf_find_primitive (name))
    return TRUE;

  for (; stream; stream = stream->outer) {
    for (guint i = 0; i < stream->classes->len; i++) {
      const SvlNrbfClass *class = stream->classes->pdata[i];

      if (class->scalar && g_str_equal (class->name, name))
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
svl_nrbf_has_named_keys (const SvlNrbfStream *stream, SvlNrbfClass *class)
{
  if (svl_nrbf_class_has (class, SVL_NRBF_HAS_PAIRS) && class->has_named_keys == 0) {
    g_autofree char *pair = svl_nrbf_dup_item_type (class->name, class);
    g_auto (GStrv) types = svl_nrbf_split_arguments (pair ? pair : "");

    class->has_named_keys = *types && is_scalar (stream, *types) ? 1 : -1;
  }
  return class->has_named_keys > 0;
}

const SvlNrbfClass *
svl_nrbf_read_key (const SvlNrbfStream *stream, SvlReader *in, GString *key)
{
  SvlNrbfRecord pair, record;

  if (!svl_nrbf_read_record (stream, in, &pair) || !pair.class || pair.class->n_fields != 2 ||
      !svl_nrbf_take_key (stream, in, svl_nrbf_slot_get_bare (&pair.class->fields->slot), &record))
    return NULL;

  if (key)
    svl_nrbf_append_key (&record, key);
  return pair.class;
}

char *
svl_nrbf_dup_child_type (const SvlDocument *document,
                         SvlNode parent,
                         SvlText name,
                         const SvlNrbfField **field)
{
  SvlNrbfRecord record;
  SvlNrbfSite site;

  *field = NULL;
  while (svl_nrbf_get_form (document, parent) == SVL_NRBF_FORM_ROW)
    parent = svl_node_get_parent (document, parent);
  site = svl_nrbf_get_site (svl_node_get_body (document, parent));
  svl_nrbf_site_read (&site, &record);

  if (!record.class)
    return svl_nrbf_dup_slot_name (&record.item);
  if (svl_nrbf_get_form (document, parent) != SVL_NRBF_FORM_OBJECT)
    return svl_nrbf_dup_item_type (record.class->name, record.class);

  for (guint i = 0; i < record.class->n_fields; i++) {
    *field = &record.class->fields[i];
    if (svl_text_is (name, (*field)->name) || svl_text_equal (name, (*field)->stored_name))
      return svl_nrbf_dup_slot_name (&(*field)->slot);
  }
  return NULL;
}
