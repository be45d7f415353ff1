/* Assembling what goes into one slot. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/nrbf/nrbf-assembler.h"
#include "inspect/paths/path-find.h"

static gboolean
fail_type (const char *wanted, GError **error)
{
  return svl_fail (error, SVL_ERROR_REFUSED, _ ("The value here must be of the type %s"), wanted);
}

static gboolean
has_fields (const SvlDocument *typed, SvlNode node, const SvlNrbfClass *class)
{
  guint count = 0;

  SVL_FOREACH_CHILD (child, typed, node) {
    SvlText name = svl_node_get_name (typed, child);

    if (count == class->n_fields || (!svl_text_is (name, class->fields[count].name) &&
                                     !svl_text_equal (name, class->fields[count].stored_name)))
      return FALSE;
    count++;
  }
  return count == class->n_fields;
}

static const char *
infer_type (SvlNrbfAssembler *assembler, SvlNode node)
{
  switch (svl_node_get_kind (assembler->typed, node)) {
  case SVL_NODE_BOOLEAN:
    return "bool";
  case SVL_NODE_NUMBER:
    return svl_text_is_integer (svl_node_get_value (assembler->typed, node, assembler->scratch))
             ? "int32"
             : "float32";
  case SVL_NODE_STRING:
    return "string";
  default:
    return NULL;
  }
}

/* Any slot can be declared to hold an object, and the game casts it as it loads. */
static const SvlNrbfClass *
make_class_like (SvlNrbfAssembler *assembler, SvlNode node, const char *name)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();

  SVL_FOREACH_CHILD (child, assembler->typed, node) {
    const char *given = svl_node_get_type_name (assembler->typed, child);
    const char *type = given ? given : infer_type (assembler, child);
    SvlPlace body = svl_node_get_body (assembler->typed, child);
    SvlText key = svl_node_get_name (assembler->typed, child);

    if (body.tree->format->append_source_name) {
      body.tree->format->append_source_name (body, key, g_string_truncate (assembler->scratch, 0));
      key = svl_text_of_string (assembler->scratch);
    }
    g_ptr_array_add (fields, g_string_chunk_insert_const (assembler->names, key.data));
    g_ptr_array_add (fields, (gpointer) (svl_nrbf_find_bare (type) ? type : "object"));
  }
  g_ptr_array_add (fields, NULL);
  return svl_nrbf_make_class (&assembler->describer, name, (const char *const *) fields->pdata);
}

const SvlNrbfClass *
svl_nrbf_choose_class (SvlNrbfAssembler *assembler, SvlNode node, const char *name, GError **error)
{
  const SvlNrbfClass *class, *namesake = NULL;
  GString *names = assembler->scratch;

  for (guint index = 0; (class = svl_nrbf_find_class (assembler->describer.stream, name, &index));
       namesake = class)
    if (has_fields (assembler->typed, node, class))
      return class;
  if (!namesake || g_str_has_prefix (name, "System.") || namesake->is_system)
    return make_class_like (assembler, node, name);

  g_string_truncate (names, 0);
  for (guint i = 0; i < namesake->n_fields; i++)
    g_string_append (g_string_append (names, i > 0 ? ", " : ""), namesake->fields[i].name);
  svl_fail (error, SVL_ERROR_REFUSED, _ ("A %s has these fields, in this order: %s"), name,
            names->str);
  return NULL;
}

/* One that could not be shown as its items comes with its fields. */
const SvlNrbfClass *
svl_nrbf_choose_collection (SvlNrbfAssembler *assembler, SvlNode node, const char *name)
{
  gboolean is_empty = svl_node_get_first_child (assembler->typed, node) == SVL_NO_NODE;
  const SvlNrbfClass *class = svl_nrbf_get_collection_class (&assembler->describer, name, is_empty);

  if (svl_node_get_kind (assembler->typed, node) == SVL_NODE_ARRAY)
    return svl_nrbf_class_has (class, SVL_NRBF_IS_TABLE) ? NULL : class;
  return svl_nrbf_class_has (class, SVL_NRBF_HAS_PAIRS | SVL_NRBF_IS_TABLE) &&
             !has_fields (assembler->typed, node, class)
           ? class
           : NULL;
}

/* A path has the short names of fields, and what was typed may have those that are stored. */
static SvlNode
follow_step (const SvlDocument *typed, SvlNode node, const char *step)
{
  g_autofree char *path = g_strconcat ("/", step, NULL);
  SvlNode found = svl_node_follow (typed, node, path);

  for (SvlNode child = svl_node_get_first_child (typed, node);
       found == SVL_NO_NODE && child != SVL_NO_NODE;
       child = svl_node_get_next_sibling (typed, child)) {
    g_autofree char *name = svl_nrbf_dup_field_name (svl_node_get_name (typed, child), FALSE);

    found = g_str_equal (name, step) ? child : SVL_NO_NODE;
  }
  return found;
}

/* The target of a link if that is being assembled too, or else SVL_NO_NODE. */
static SvlNode
find_inner_target (const SvlNrbfAssembler *assembler, SvlNode link)
{
  const SvlDocument *typed = assembler->typed;
  g_autofree char *path = svl_node_dup_value (typed, link);
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  SvlNode node = g_strcmp0 (*steps, ".") == 0 ? assembler->top : SVL_NO_NODE;

  if (typed == assembler->document) {
    node = svl_node_get_link_target (typed, link);
    return node != SVL_NO_NODE && svl_node_is_within (typed, node, assembler->top) ? node
                                                                                   : SVL_NO_NODE;
  }

  for (guint i = 1; node != SVL_NO_NODE && steps[i]; i++)
    node = follow_step (typed, node, steps[i]);
  return node;
}

static gboolean
write_link (SvlNrbfAssembler *assembler, SvlNode node, GError **error)
{
  SvlNode inner = find_inner_target (assembler, node);
  guint32 id = inner != SVL_NO_NODE ? svl_nrbf_assembler_get_id (assembler, inner) : 0;

  if (id == 0 && !svl_nrbf_find_link_id (
                   assembler->document, assembler->parent,
                   svl_node_get_value (assembler->typed, node, assembler->scratch), &id, error))
    return FALSE;

  svl_append_u32 (g_string_append_c (assembler->out, SVL_NRBF_REFERENCE), id);
  return TRUE;
}

/* A string, a boxed primitive or an enum. */
static gboolean
write_value (SvlNrbfAssembler *assembler,
             const char *type,
             SvlText text,
             guint32 id,
             GError **error)
{
  SvlNrbfPrimitive primitive = svl_nrbf_find_bare (type);
  const SvlNrbfClass *class;
  GString *out = assembler->out;

  if (g_str_equal (type, "string")) {
    svl_append_u32 (g_string_append_c (out, SVL_NRBF_STRING), id);
    svl_nrbf_append_string (out, text);
    return TRUE;
  }
  if (primitive) {
    g_string_append_c (g_string_append_c (out, SVL_NRBF_BOXED), (char) primitive);
    return svl_nrbf_encode_primitive (primitive, text, out, error);
  }

  class = svl_nrbf_get_scalar_class (&assembler->describer, type);
  if (!class->scalar || strchr (type, '<') || strchr (type, '['))
    return fail_type (type, error);

  svl_nrbf_begin_object (&assembler->describer, class, id);
  return svl_nrbf_encode_primitive (class->scalar, text, out, error);
}

static gboolean
write_container (SvlNrbfAssembler *assembler, SvlNode node, const char *type, GError **error)
{
  gboolean is_object = svl_node_get_kind (assembler->typed, node) == SVL_NODE_OBJECT;
  guint32 id = svl_nrbf_assembler_get_id (assembler, node);
  const SvlNrbfClass *class;

  if (svl_nrbf_find_primitive (type) || g_str_equal (type, "string"))
    return fail_type (type, error);

  if (is_object && !svl_nrbf_choose_collection (assembler, node, type)) {
    if (g_str_has_suffix (type, "]"))
      return fail_type (type, error);
    if (!(class = svl_nrbf_choose_class (assembler, node, type, error)))
      return FALSE;
    if (class->is_inline) {
      svl_nrbf_open_object (assembler, node, class, id);
      return TRUE;
    }
  }
  svl_nrbf_assembler_defer (assembler, (SvlNrbfPending){ node, id, type });
  return TRUE;
}

/* A type that was given counts, since it may derive from the one that is declared. */
static const char *
choose_type (SvlNrbfAssembler *assembler, SvlNode node, const char *declared)
{
  const char *given = svl_node_get_type_name (assembler->typed, node);
  g_auto (GStrv) arguments = NULL;

  if (declared && g_str_has_prefix (declared, "System.Nullable<") &&
      *(arguments = svl_nrbf_split_arguments (declared)))
    declared = g_string_chunk_insert_const (assembler->names, *arguments);
  if (declared && (g_str_equal (declared, "string") || svl_nrbf_find_primitive (declared)) &&
      assembler->typed != assembler->document)
    return declared;
  if (given)
    return given;
  if (declared && svl_nrbf_kind_is_untyped_table (svl_nrbf_find_collection_kind (declared)))
    return svl_nrbf_assembler_keep (assembler, g_strconcat (declared, "<string>", NULL));
  return declared && !g_str_equal (declared, "object") ? declared : infer_type (assembler, node);
}

gboolean
svl_nrbf_write_slot (SvlNrbfAssembler *assembler,
                     SvlNode node,
                     SvlNrbfPrimitive bare,
                     const char *declared,
                     GError **error)
{
  const SvlDocument *typed = assembler->typed;
  SvlNodeKind kind = svl_node_get_kind (typed, node);
  const char *type = bare ? NULL : choose_type (assembler, node, declared);

  if (bare)
    return svl_node_has_value (typed, node)
             ? svl_nrbf_encode_primitive (
                 bare, svl_node_get_value (typed, node, assembler->scratch), assembler->out, error)
             : fail_type (svl_nrbf_primitives[bare].name, error);
  if (kind == SVL_NODE_NULL) {
    g_string_append_c (assembler->out, SVL_NRBF_NULL);
    return TRUE;
  }

  if (!type)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("An object or a list here needs its type before it, such as List<int32> or "
                        "the name of a class"));
  if (!svl_node_has_value (typed, node))
    return write_container (assembler, node, type, error);
  if (g_str_equal (type, "link"))
    return write_link (assembler, node, error);
  if (g_str_equal (type, "bytes") || g_str_equal (type, "uint8[]")) {
    svl_nrbf_assembler_defer (
      assembler, (SvlNrbfPending){ node, svl_nrbf_assembler_get_id (assembler, node), "uint8[]" });
    return TRUE;
  }
  return write_value (assembler, type, svl_node_get_value (typed, node, assembler->scratch),
                      svl_nrbf_assembler_get_id (assembler, node), error);
}

gboolean
svl_nrbf_write_key (SvlNrbfAssembler *assembler,
                    SvlText key,
                    SvlNrbfPrimitive bare,
                    const char *type,
                    GError **error)
{
  return bare ? svl_nrbf_encode_primitive (bare, key, assembler->out, error)
              : write_value (assembler, type, key,
                             svl_nrbf_describer_take_id (&assembler->describer), error);
}

gboolean
svl_nrbf_normalise_key (SvlNrbfAssembler *assembler,
                        SvlText key,
                        const char *type,
                        GString *out,
                        GError **error)
{
  SvlNrbfPrimitive primitive = svl_nrbf_find_primitive (type);
  GString *stored = g_string_truncate (assembler->scratch, 0);
  const SvlNrbfClass *class =
    svl_nrbf_find_class (assembler->describer.stream, type, &(guint){ 0 });

  if (g_str_equal (type, "string")) {
    svl_append_text (out, key);
    return TRUE;
  }

  if (!primitive)
    primitive = class ? class->scalar : SVL_NRBF_INT32;
  if (!primitive)
    return fail_type (type, error);
  if (!svl_nrbf_encode_primitive (primitive, key, stored, error))
    return FALSE;

  svl_nrbf_decode_primitive (primitive, svl_text_of_string (stored), out);
  return TRUE;
}

gboolean
svl_nrbf_write_entry (SvlNrbfAssembler *assembler,
                      SvlNode node,
                      SvlText key,
                      const char *pair_type,
                      GError **error)
{
  SvlNrbfDescriber *describer = &assembler->describer;
  const SvlNrbfClass *pair = svl_nrbf_find_class (describer->stream, pair_type, &(guint){ 0 });
  g_auto (GStrv) types = svl_nrbf_split_arguments (pair_type);

  if (g_strv_length (types) != 2)
    return fail_type (pair_type, error);
  if (!pair || pair->n_fields != 2)
    pair = svl_nrbf_make_class (describer, pair_type,
                                (const char *const[]){ "key", types[0], "value", types[1], NULL });

  svl_nrbf_begin_object (describer, pair, 0 - svl_nrbf_describer_take_id (describer));
  return svl_nrbf_write_key (assembler, key, svl_nrbf_slot_get_bare (&pair->fields[0].slot),
                             types[0], error) &&
         svl_nrbf_write_slot (assembler, node, svl_nrbf_slot_get_bare (&pair->fields[1].slot),
                              g_string_chunk_insert_const (assembler->names, types[1]), error);
}
