/* These recurse into the tables of inner structs, whose depth the game sets and no file does. */

#include "persist/members.h"

#include "persist/load.h"

static void
write_number (SvlWriter *writer, const SvlMember *member, gconstpointer place)
{
  gsize count = member->size / svl_type_get_size (member->type);
  SvlScalar value;

  g_return_if_fail (count > 0);

  value = svl_scalar_of_type (member->type, place);
  if (count > 1)
    svl_write_array (writer, member->key, member->type, place, count);
  else if (value.kind == SVL_SCALAR_INTEGER)
    svl_write_int (writer, member->key, value.integer);
  else if (value.kind == SVL_SCALAR_UNSIGNED)
    svl_write_uint (writer, member->key, value.natural);
  else if (value.kind == SVL_SCALAR_FLOAT)
    svl_write_float (writer, member->key, (float) value.real);
  else
    svl_write_double (writer, member->key, value.real);
}

void
svl_write_struct (SvlWriter *writer, const SvlMember *members, gconstpointer object)
{
  g_return_if_fail (members && object);

  for (const SvlMember *member = members; member->key; member++) {
    gconstpointer place = (const char *) object + member->offset;

    switch (member->kind) {
    case SVL_MEMBER_KIND_BOOLEAN:
      svl_write_boolean (writer, member->key,
                         member->size == 1 ? *(const guint8 *) place : *(const gboolean *) place);
      break;
    case SVL_MEMBER_KIND_STRING:
      svl_write_string (writer, member->key, *(char *const *) place);
      break;
    case SVL_MEMBER_KIND_STRUCT:
      svl_write_record (writer, member->key);
      svl_write_struct (writer, member->members, place);
      svl_write_end (writer);
      break;
    case SVL_MEMBER_KIND_LINK:
      if (*(const gpointer *) place)
        svl_write_uint (writer, member->key,
                        G_STRUCT_MEMBER (guint64, *(const gpointer *) place, member->id_offset));
      break;
    default:
      write_number (writer, member, place);
    }
  }
}

static void
set_numbers_to_default (const SvlMember *member, char *place)
{
  SvlScalar fallback = { SVL_SCALAR_DOUBLE, .real = member->number };
  gsize size = svl_type_get_size (member->type);

  for (gsize offset = 0; offset + size <= member->size; offset += size)
    svl_scalar_to_type (&fallback, member->type, place + offset);
}

static void
read_numbers (SvlRecord *record, const SvlMember *member, char *place)
{
  gsize count = member->size / svl_type_get_size (member->type);

  if (count == 1) {
    SvlScalar value = svl_record_get_scalar (record, member->key);

    if (!svl_scalar_to_type (&value, member->type, place))
      set_numbers_to_default (member, place);
  } else {
    set_numbers_to_default (member, place);
    svl_record_get_array (record, member->key, member->type, place, count);
  }
}

static void
set_boolean (const SvlMember *member, gpointer place, gboolean value)
{
  if (member->size == 1)
    *(guint8 *) place = (guint8) value;
  else
    *(gboolean *) place = value;
}

static void
set_string (char **place, const char *value)
{
  g_free (*place);
  *place = g_strdup (value);
}

static void
read_member (SvlLoad *load, SvlRecord *record, const SvlMember *member, gpointer object)
{
  gpointer place = (char *) object + member->offset;

  switch (member->kind) {
  case SVL_MEMBER_KIND_BOOLEAN:
    set_boolean (member, place, svl_record_get_boolean (record, member->key, member->number != 0));
    break;
  case SVL_MEMBER_KIND_STRING:
    set_string (place, svl_record_get_string (record, member->key, member->text));
    break;
  case SVL_MEMBER_KIND_STRUCT:
    svl_load_struct (load, svl_record_get_child (record, member->key), member->members, place);
    break;
  case SVL_MEMBER_KIND_ID:
    *(guint64 *) place = svl_record_get_uint (record, member->key, 0);
    svl_load_register (load, member->text, *(guint64 *) place, object);
    break;
  case SVL_MEMBER_KIND_LINK:
    svl_load_link (load, member->text, svl_record_get_uint (record, member->key, 0), place);
    break;
  default:
    read_numbers (record, member, place);
  }
}

void
svl_load_struct (SvlLoad *load, SvlRecord *record, const SvlMember *members, gpointer object)
{
  g_return_if_fail (load && record && members && object);

  for (const SvlMember *member = members; member->key; member++)
    read_member (load, record, member, object);
}

/* Takes @object out of the registry, and lets go of its links. */
static void
detach (SvlStore *store, const SvlMember *members, gpointer object)
{
  for (const SvlMember *member = members; member->key; member++) {
    gpointer place = (char *) object + member->offset;

    if (member->kind == SVL_MEMBER_KIND_STRUCT)
      detach (store, member->members, place);
    else if (member->kind == SVL_MEMBER_KIND_LINK)
      *(gpointer *) place = NULL;
    else if (member->kind == SVL_MEMBER_KIND_ID &&
             svl_store_lookup (store, member->text, *(guint64 *) place) == object)
      svl_store_register (store, member->text, *(guint64 *) place, NULL);
  }
}

static gpointer
locate (const SvlSerializer *serializer, const SvlCall *call)
{
  return serializer->locate ? serializer->locate (call) : serializer->data;
}

SvlResult
svl_members_clear (const SvlSerializer *serializer, const SvlCall *call)
{
  GPtrArray *items;

  if (!serializer->item) {
    detach (call->store, serializer->members, locate (serializer, call));
    return SVL_RESULT_DONE;
  }

  items = locate (serializer, call);
  if (items->len > 0) {
    detach (call->store, serializer->members, g_ptr_array_index (items, items->len - 1));
    g_ptr_array_remove_index (items, items->len - 1);
  }
  return items->len > 0 ? SVL_RESULT_AGAIN : SVL_RESULT_DONE;
}

SvlResult
svl_members_write (const SvlSerializer *serializer, const SvlCall *call, SvlWriter *writer)
{
  GPtrArray *items;

  if (!serializer->item) {
    svl_write_struct (writer, serializer->members, locate (serializer, call));
    return SVL_RESULT_DONE;
  }

  items = locate (serializer, call);
  if (call->turn < items->len) {
    svl_write_record (writer, serializer->item);
    svl_write_struct (writer, serializer->members, g_ptr_array_index (items, call->turn));
    svl_write_end (writer);
  }
  return call->turn + 1 < items->len ? SVL_RESULT_AGAIN : SVL_RESULT_DONE;
}

SvlResult
svl_members_restore (const SvlSerializer *serializer, const SvlCall *call, SvlRecord *record)
{
  gpointer object = locate (serializer, call);

  if (serializer->item) {
    GPtrArray *items = object;

    object = g_malloc0 (serializer->item_size);
    g_ptr_array_add (items, object);
  }
  svl_load_struct (call->load, record, serializer->members, object);
  return SVL_RESULT_DONE;
}
