/* The descriptions of classes, and which of them are collections or single values. */

#include "inspect/formats/nrbf/nrbf-collections.h"
#include "inspect/formats/nrbf/nrbf-names.h"

#define GUID_FIELDS 11
#define GUID_LENGTH 16

char *
svl_nrbf_dup_field_name (SvlText stored, gboolean keeps_base)
{
  g_autofree char *name = g_utf8_make_valid (stored.data, (gssize) stored.length);
  char *plus = strrchr (name, '+'), *own = plus ? plus + 1 : name;

  if (*own == '<' && g_str_has_suffix (own, ">k__BackingField")) {
    *strrchr (own, '>') = '\0';
    memmove (own, own + 1, strlen (own));
  }
  return g_strdup (keeps_base ? name : own);
}

/* A class's own fields come first, and so keep their short names. */
static void
name_fields (SvlNrbfClass *class)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < class->n_fields; i++) {
    SvlNrbfField *field = &class->fields[i];

    field->name = svl_nrbf_dup_field_name (field->stored_name, FALSE);
    if (g_hash_table_contains (taken, field->name)) {
      g_free (field->name);
      field->name = svl_nrbf_dup_field_name (field->stored_name, TRUE);
    }
    g_hash_table_add (taken, field->name);
  }
}

static void
recognise (SvlNrbfClass *class)
{
  for (guint i = 0; i < class->n_fields && (i == 0 || class->bare_width > 0); i++) {
    guint width = svl_nrbf_primitives[svl_nrbf_slot_get_bare (&class->fields[i].slot)].width;

    class->bare_width = width > 0 ? class->bare_width + width : 0;
  }

  if (class->n_fields == GUID_FIELDS && class->bare_width == GUID_LENGTH &&
      g_str_equal (class->name, "Guid"))
    class->scalar = SVL_NRBF_GUID;
  else if (class->n_fields == 1 &&
           g_str_equal (class->fields->name,
                        class->is_system && svl_nrbf_find_primitive (class->name) ? "m_value"
                                                                                  : "value__"))
    class->scalar = svl_nrbf_slot_get_bare (&class->fields->slot);
  else if (class->n_fields <= SVL_NRBF_MOST_COLLECTION_FIELDS)
    svl_nrbf_recognise_collection (class);
}

SvlNrbfClass *
svl_nrbf_class_new (SvlReader *in)
{
  SvlNrbfClass *class = g_new0 (SvlNrbfClass, 1);
  guint32 count;
  SvlText kinds;

  class->first = in->at;
  class->is_system = svl_reader_take_u8 (in) == SVL_NRBF_SYSTEM_OBJECT;
  class->id = svl_reader_take_u32 (in);
  class->description.data = in->at;
  class->stored_name = svl_nrbf_take_string (in);
  count = svl_reader_take_u32 (in);

  while (class->n_fields < count && in->status == SVL_READ_OK) {
    if ((class->n_fields & (class->n_fields - 1)) == 0)
      class->fields = g_renew (SvlNrbfField, class->fields, MAX (2 * (gsize) class->n_fields, 1));
    class->fields[class->n_fields++] = (SvlNrbfField){ svl_nrbf_take_string (in) };
  }
  kinds = svl_reader_take (in, count);
  for (guint i = 0; i < count && in->status == SVL_READ_OK; i++)
    svl_nrbf_read_slot_type (in, (guchar) kinds.data[i], &class->fields[i].slot);
  class->library = class->is_system ? 0 : svl_reader_take_u32 (in);

  if (in->status != SVL_READ_OK) {
    svl_nrbf_class_free (class);
    return NULL;
  }

  class->description = svl_text_between (class->description.data, in->at);
  class->name = svl_nrbf_dup_short_name (class->stored_name);
  name_fields (class);
  recognise (class);
  return class;
}

void
svl_nrbf_class_free (SvlNrbfClass *class)
{
  for (guint i = 0; i < class->n_fields; i++)
    g_free (class->fields[i].name);
  g_free (class->fields);
  g_free (class->name);
  g_free (class);
}
