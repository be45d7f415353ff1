/* From the shared notation to Unreal's bytes. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/gvas/gvas-private.h"
#include "inspect/formats/tour.h"

/* A size that is known once its node is written. */
typedef struct {
  gsize at;
  gsize from; /* 0 if there is none. */
} Size;

typedef struct {
  SvlGvasType *type;
  const char *note; /* What followed the name of the type. */
  Size outer;
  Size inner;
  guint next_field;
  gboolean has_trailer;
} Frame;

typedef struct {
  const SvlDocument *typed;
  const SvlGvasData *model;
  SvlGvasTypes types;
  GArray *frames; /* The first is that of the parent. */
  GString *out;
  GString *scratch;
} Assembler;

static Frame *
get_top (const Assembler *assembler)
{
  return &g_array_index (assembler->frames, Frame, assembler->frames->len - 1);
}

static const char *
infer_type (Assembler *assembler, SvlNode node, gboolean is_argument)
{
  switch (svl_node_get_kind (assembler->typed, node)) {
  case SVL_NODE_BOOLEAN:
    return "bool";
  case SVL_NODE_NUMBER:
    if (svl_text_is_integer (svl_node_get_value (assembler->typed, node, assembler->scratch)))
      return is_argument ? "int64" : "int32";
    return assembler->model->dialect.has_wide_reals ? "float64" : "float32";
  default:
    return is_argument ? "Text" : "string";
  }
}

/* Writes the byte that gives the type of an argument. NULL if none can have @type. */
static SvlGvasType *
write_argument_code (Assembler *assembler, const SvlGvasType *wanted, SvlGvasType *type)
{
  gboolean is_narrow = (wanted->traits & SVL_GVAS_NARROW) &&
                       !assembler->model->dialect.has_wide_reals;
  gboolean is_integer = svl_gvas_type_is (type, "Int") || svl_gvas_type_is (type, "Int64");
  SvlGvasType *each;

  for (guint code = 0; (each = svl_gvas_types_get_argument (&assembler->types, code, is_narrow));
       code++) {
    if (is_integer || svl_text_equal (each->property, type->property)) {
      g_string_append_c (assembler->out, (char) code);
      return type->history >= 0 ? type : each;
    }
  }
  return NULL;
}

/* @wanted is the type that its place gives it, or NULL for a member. */
static SvlGvasType *
choose_type (Assembler *assembler,
             SvlNode node,
             SvlGvasType *wanted,
             const char **note,
             GError **error)
{
  const char *name = svl_node_get_type_name (assembler->typed, node);
  gboolean is_argument = wanted && wanted->kind == SVL_GVAS_ARGUMENT;
  SvlGvasType *given = name ? svl_gvas_types_split_note (&assembler->types, name, note) : NULL;
  SvlGvasType *type = wanted;

  if (!wanted || is_argument)
    type = given
             ? given
             : svl_gvas_types_get (&assembler->types, infer_type (assembler, node, is_argument));
  if (is_argument)
    type = write_argument_code (assembler, wanted, type);
  else if (type->kind == SVL_GVAS_REAL)
    type = svl_gvas_types_get (&assembler->types,
                               assembler->model->dialect.has_wide_reals ? "float64" : "float32");
  else if (given && ((type->kind == SVL_GVAS_TEXT && given->history >= 0) ||
                     ((type->traits & SVL_GVAS_SIZED) && given->kind == SVL_GVAS_OPTIONS)))
    type = given;

  if (type && svl_gvas_type_get_node_kind (type) == svl_node_get_kind (assembler->typed, node) &&
      (type->kind < SVL_GVAS_REAL || type->kind > SVL_GVAS_UNKNOWN) &&
      (wanted || type->property.length > 0) &&
      (!given || given->detail.length == 0 || type->detail.length == 0 ||
       svl_text_equal (given->detail, type->detail)))
    return type;

  if (wanted)
    svl_fail (error, SVL_ERROR_REFUSED, _ ("The value here must be of the type %s"),
              (type ? type : wanted)->name);
  else
    svl_fail (error, SVL_ERROR_MALFORMED,
              _ ("“%s” has no type that suits it. Give one before the value, such as int32, Name, "
                 "Vector, Array<float32> or the name of a struct"),
              svl_node_get_name (assembler->typed, node).data);
  return NULL;
}

/* Moves the GUID that may end @name, in braces, to @guid as it is stored. */
static gboolean
split_guid (GString *name, GString *guid, GError **error)
{
  gsize n_digits = 2 * SVL_GVAS_GUID_LENGTH, start = name->len - MIN (name->len, n_digits + 2);

  if (start == 0 || name->str[start] != '{' || name->str[name->len - 1] != '}')
    return TRUE;
  if (!svl_gvas_encode_leaf (&(SvlGvasType){ .kind = SVL_GVAS_GUID },
                             (SvlText){ name->str + start + 1, n_digits }, guid, error))
    return FALSE;

  g_string_truncate (name, start);
  return TRUE;
}

/* The tree shows the field of a Blueprint by a short name, and the game only knows the whole. */
static gboolean
complete_name (const SvlGvasData *model, GString *name, GError **error)
{
  g_autoptr (GString) each = g_string_new (NULL);
  g_autofree char *whole = NULL;

  svl_gvas_encode_string (svl_text_of_string (name), each);
  if (name->len == 0 || g_str_equal (name->str, "None"))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("A property cannot be called “%s”"), name->str);
  if (svl_names_find (model->stored_names, svl_text_of_string (each)) != SVL_NO_NAME)
    return TRUE;

  for (SvlName id = 1; id < svl_names_get_limit (model->stored_names); id++) {
    svl_gvas_decode_string (svl_names_get (model->stored_names, id), g_string_truncate (each, 0));
    if (!svl_text_equal ((SvlText){ each->str, svl_gvas_shorten_name (svl_text_of_string (each)) },
                         svl_text_of_string (name)))
      continue;
    if (whole)
      return svl_fail (error, SVL_ERROR_REFUSED,
                       _ ("Several fields are called “%s”. Give the whole name, such as “%s”"),
                       name->str, whole);
    whole = g_strdup (each->str);
  }
  if (whole)
    g_string_assign (name, whole);
  return TRUE;
}

static gboolean
fail_fields (Assembler *assembler, const SvlGvasType *record, GError **error)
{
  GString *names = g_string_truncate (assembler->scratch, 0);

  for (guint i = svl_gvas_get_first_field (record, &assembler->model->dialect);
       i < record->n_fields; i++)
    svl_append_text (g_string_append (names, names->len ? ", " : ""), record->fields[i].name);
  return svl_fail (error, SVL_ERROR_REFUSED, _ ("A %s has these fields, in this order: %s"),
                   record->name, names->str);
}

/* Writes what comes before the value of a child that is no member, and gives its type. */
static SvlGvasType *
write_key (Assembler *assembler, SvlText name, GError **error)
{
  Frame *parent = get_top (assembler);
  const SvlGvasType *type = parent->type;

  if (type->kind == SVL_GVAS_MAP && !svl_gvas_encode_leaf (type->key, name, assembler->out, error))
    return NULL;
  if (type->kind != SVL_GVAS_RECORD)
    return type->item;
  if (parent->next_field < type->n_fields &&
      svl_text_equal (name, type->fields[parent->next_field].name))
    return type->fields[parent->next_field++].type;

  fail_fields (assembler, type, error);
  return NULL;
}

static void
write_tag (Assembler *assembler,
           SvlText name,
           SvlText guid,
           const SvlGvasType *type,
           SvlNode node,
           Size *size)
{
  gboolean is_true =
    type->kind == SVL_GVAS_BOOL &&
    svl_text_is (svl_node_get_value (assembler->typed, node, assembler->scratch), "true");

  size->at = svl_gvas_write_tag (assembler->model, name, guid, type, is_true, assembler->out);
  size->from = assembler->out->len;
}

/* Writes the flags of a Text or the removed keys of a map, as the note has them or else as usual.
 */
static gboolean
write_noted_head (Assembler *assembler, SvlNode node, const Frame *frame, GError **error)
{
  gboolean is_text = svl_gvas_type_is_text (frame->type);
  const char *lead = is_text ? SVL_GVAS_NOTE_FLAGS : SVL_GVAS_NOTE_REMOVED;
  gboolean has_head = is_text || (frame->type->traits & SVL_GVAS_LISTS_REMOVED);
  SvlText given = svl_bytes_from (svl_text (frame->note), strlen (lead));
  GString *out = assembler->out;

  if (*frame->note && (!has_head || !g_str_has_prefix (frame->note, lead)))
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("The type %s cannot be followed by “%s”"),
                     frame->type->name, frame->note);
  if (!has_head)
    return TRUE;

  if (!*frame->note)
    svl_append_u32 (out, svl_gvas_get_usual_text_flags (
                           is_text && svl_node_get_raw_value (assembler->typed, node).length > 0));
  else if (is_text ? !svl_number_encode (SVL_NUMBER_UINT32, SVL_LITTLE_ENDIAN, given, out, error)
                   : !svl_bytes_encode (given, out, error))
    return FALSE;
  if (is_text)
    g_string_append_c (out, (char) frame->type->history);
  return TRUE;
}

static void
write_head (Assembler *assembler, SvlNode node, SvlText name, Frame *frame)
{
  const SvlGvasType *type = frame->type;
  GString *out = assembler->out;

  if (type->kind == SVL_GVAS_LIST || type->kind == SVL_GVAS_MAP)
    svl_append_u32 (out, svl_node_get_n_children (assembler->typed, node));
  if (frame->outer.from > 0 && svl_gvas_has_inner_tag (type, &assembler->model->dialect))
    write_tag (assembler, name, svl_text (""), type->item, node, &frame->inner);
  if (type->traits & SVL_GVAS_SIZED) {
    frame->inner = (Size){ out->len, out->len + 4 };
    svl_append_u32 (out, 0);
  }
  frame->next_field = svl_gvas_get_first_field (type, &assembler->model->dialect);
}

static gboolean
leave (Assembler *assembler, GError **error)
{
  const Frame *frame = get_top (assembler);
  const Size sizes[] = { frame->outer, frame->inner };
  GString *out = assembler->out;

  if (frame->next_field < frame->type->n_fields)
    return fail_fields (assembler, frame->type, error);
  if (frame->type->kind == SVL_GVAS_PROPERTIES && !frame->has_trailer)
    svl_append_text (out, SVL_GVAS_NONE);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (sizes[i].from > 0)
      svl_put_u32 (out->str + sizes[i].at, out->len - sizes[i].from);
  assembler->frames->len--;
  return TRUE;
}

static gboolean
write_leaf (Assembler *assembler, SvlNode node, const Frame *frame, GError **error)
{
  SvlText value = svl_node_get_value (assembler->typed, node, assembler->scratch);

  if (frame->type->kind == SVL_GVAS_BOOL && frame->outer.from > 0)
    return TRUE;
  if (frame->type->kind == SVL_GVAS_TEXT && !assembler->model->dialect.has_plain_texts)
    return value.length == 0 ||
           svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("This version of Unreal cannot store a string in an empty Text"));
  return svl_gvas_encode_leaf (frame->type, value, assembler->out, error);
}

static gboolean
is_trailer (const Assembler *assembler, SvlNode node)
{
  return get_top (assembler)->outer.from > 0 &&
         svl_text_is (svl_node_get_name (assembler->typed, node), SVL_GVAS_TRAILER_NAME) &&
         svl_node_get_kind (assembler->typed, node) == SVL_NODE_STRING &&
         svl_node_get_next_sibling (assembler->typed, node) == SVL_NO_NODE;
}

static gboolean
enter (Assembler *assembler, SvlNode node, GError **error)
{
  SvlText key = svl_node_get_name (assembler->typed, node);
  g_autoptr (GString) name = g_string_new_len (key.data, (gssize) key.length);
  gboolean is_member = get_top (assembler)->type->kind == SVL_GVAS_PROPERTIES;
  g_autoptr (GString) guid = g_string_new (NULL);
  SvlGvasType *wanted = NULL;
  Frame frame = { .note = "" };

  if (is_member && is_trailer (assembler, node)) {
    get_top (assembler)->has_trailer = TRUE;
    svl_append_text (assembler->out, SVL_GVAS_NONE);
    return svl_bytes_encode (svl_node_get_value (assembler->typed, node, assembler->scratch),
                             assembler->out, error);
  }

  if ((is_member ? !split_guid (name, guid, error) || !complete_name (assembler->model, name, error)
                 : !(wanted = write_key (assembler, key, error))) ||
      !(frame.type = choose_type (assembler, node, wanted, &frame.note, error)))
    return FALSE;

  if (is_member)
    write_tag (assembler, svl_text_of_string (name), svl_text_of_string (guid), frame.type, node,
               &frame.outer);
  if (!write_noted_head (assembler, node, &frame, error))
    return FALSE;

  write_head (assembler, node, svl_text_of_string (name), &frame);
  g_array_append_val (assembler->frames, frame);
  return !svl_node_has_value (assembler->typed, node) ||
         (write_leaf (assembler, node, &frame, error) && leave (assembler, error));
}

gboolean
svl_gvas_assemble (const SvlDocument *typed,
                   SvlNode node,
                   const SvlDocument *document,
                   SvlNode parent,
                   SvlAssembled *out,
                   GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_autoptr (GString) scratch = g_string_new (NULL);
  Assembler assembler = { typed, svl_node_get_whole_tree (document, parent)->data, .frames = frames,
                          .out = out->stored, .scratch = scratch };
  SvlTour tour = { node, node };
  Frame frame = { 0 };
  gboolean is_well;

  svl_gvas_types_init (&assembler.types);
  frame.type =
    svl_gvas_types_get (&assembler.types, svl_gvas_get_node_type (document, parent)->name);
  while (
    frame.next_field < frame.type->n_fields &&
    !svl_text_equal (frame.type->fields[frame.next_field].name, svl_node_get_name (typed, node)))
    frame.next_field++;
  out->tag = frame.next_field;
  g_array_append_val (frames, frame);

  do
    is_well = tour.is_leaving ? leave (&assembler, error) : enter (&assembler, tour.node, error);
  while (is_well && svl_tour_advance (&tour, typed));

  svl_gvas_types_clear (&assembler.types);
  return is_well;
}
