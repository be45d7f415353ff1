#include "persist/text-input.h"

#include "base/error.h"
#include "formats/parser.h"
#include "storage/damage.h"

/* Measured on saves of many small values, the usual kind. */
#define XML_PARSE_MS_PER_BYTE 1.6e-6
#define JSON_PARSE_MS_PER_BYTE 1.3e-6
#define XML_WALK_MS_PER_BYTE 2.3e-6
#define JSON_WALK_MS_PER_BYTE 2.5e-6
#define WALK_MS_PER_NODE 46e-6

/* The state of an entry: its node, the child that next() gives, and the one find() tries first. */
#define NODE(entry) ((entry)->state[0].halves[0])
#define NEXT(entry) ((entry)->state[0].halves[1])
#define LIKELY(entry) ((entry)->state[1].halves[0])

typedef struct {
  SvlInput input;
  SvlParser *parser;
  SvlDocument *document;
  SvlTextTree tree;
  const SvlRecipe *recipe; /* May be NULL. */
  gpointer recipe_state;
  guint64 max_size;
} TextInput;

static gboolean
next (SvlEntry *parent, SvlEntry *child)
{
  SvlTextTree *tree = parent->owner;
  SvlNode node = NEXT (parent);

  if (node == SVL_NO_NODE)
    return FALSE;

  NEXT (parent) = svl_node_get_next_sibling (tree->document, node);
  svl_text_tree_get_entry (tree, node, child);
  return TRUE;
}

static SvlNode
find_between (const SvlDocument *document, SvlName name, SvlNode node, SvlNode end)
{
  while (node != end && svl_node_get_name_id (document, node) != name)
    node = svl_node_get_next_sibling (document, node);
  return node == end ? SVL_NO_NODE : node;
}

static gboolean
find (SvlEntry *parent, const char *key, SvlEntry *child)
{
  SvlTextTree *tree = parent->owner;
  const SvlDocument *document = tree->document;
  SvlName name = svl_document_find_name (document, svl_text (key));
  SvlNode node;

  if (name == SVL_NO_NAME)
    return FALSE;

  node = find_between (document, name, LIKELY (parent), SVL_NO_NODE);
  if (node == SVL_NO_NODE)
    node = find_between (document, name, svl_node_get_first_child (document, NODE (parent)),
                         LIKELY (parent));
  if (node == SVL_NO_NODE)
    return FALSE;

  LIKELY (parent) = svl_node_get_next_sibling (document, node);
  svl_text_tree_get_entry (tree, node, child);
  return TRUE;
}

/* With the indentation after it, so that a list's items add up to the list. */
static guint64
get_size (const SvlEntry *entry)
{
  const SvlTextTree *tree = entry->owner;
  SvlNode following = svl_node_get_next_sibling (tree->document, NODE (entry));

  if (following == SVL_NO_NODE)
    return svl_node_get_size (tree->document, NODE (entry));
  return svl_node_get_offset (tree->document, following) -
         svl_node_get_offset (tree->document, NODE (entry));
}

static void
read_value (SvlTextTree *tree, SvlNode node, SvlNodeKind kind, SvlScalar *value)
{
  SvlText text = svl_long_texts_get_value (tree->long_texts, node, tree->scratch);

  if (kind == SVL_NODE_NULL)
    *value = (SvlScalar){ SVL_SCALAR_NULL };
  else if (kind == SVL_NODE_BOOLEAN)
    *value = (SvlScalar){ SVL_SCALAR_BOOLEAN, .boolean = strchr ("tTyY", *text.data) != NULL };
  else
    *value =
      (SvlScalar){ kind == SVL_NODE_STRING ? SVL_SCALAR_STRING : SVL_SCALAR_TEXT, .text = text };
}

void
svl_text_tree_init (SvlTextTree *tree, const SvlDocument *document)
{
  *tree = (SvlTextTree){ document, g_string_new (NULL), svl_long_texts_new (document) };
}

void
svl_text_tree_clear (SvlTextTree *tree)
{
  if (tree->scratch)
    g_string_free (tree->scratch, TRUE);
  g_clear_pointer (&tree->long_texts, svl_long_texts_free);
  *tree = (SvlTextTree){ 0 };
}

void
svl_text_tree_get_entry (SvlTextTree *tree, SvlNode node, SvlEntry *entry)
{
  static const SvlBackend backend = { next, find, get_size };
  SvlNode first = svl_node_get_first_child (tree->document, node);

  entry->backend = first == SVL_NO_NODE ? NULL : &backend;
  entry->kind = svl_node_get_kind (tree->document, node);
  entry->name = svl_node_get_name (tree->document, node);
  entry->owner = tree;
  NODE (entry) = node;
  NEXT (entry) = LIKELY (entry) = first;

  if (svl_node_has_value (tree->document, node))
    read_value (tree, node, entry->kind, &entry->value);
  else
    entry->value.kind = SVL_SCALAR_NONE;
}

static SvlStep
fail_damaged (const SvlDocument *document, GError **error)
{
  g_autofree char *message = svl_damage_dup_message (svl_document_get_damage (document), document);

  svl_fail (error, SVL_ERROR_MALFORMED, "%s", message);
  return SVL_STEP_FAILED;
}

static SvlStep
parse (TextInput *self, GError **error)
{
  SvlStep result = svl_parser_step (self->parser, error);

  self->input.fraction = svl_parser_get_fraction (self->parser);
  if (result != SVL_STEP_DONE)
    return result;

  self->document = svl_parser_finish (self->parser, NULL);
  if (svl_document_get_damage (self->document))
    return fail_damaged (self->document, error);
  if (!self->recipe || !self->recipe->begin)
    return SVL_STEP_DONE;

  self->recipe_state = self->recipe->begin (self->document, self->max_size);
  return SVL_STEP_MORE;
}

static SvlStep
step (SvlInput *input, GError **error)
{
  TextInput *self = (TextInput *) input;
  SvlStep result;

  if (!self->tree.document) {
    result = self->recipe_state ? self->recipe->step (self->recipe_state) : parse (self, error);
    if (result != SVL_STEP_DONE)
      return result;
    svl_text_tree_init (&self->tree, self->document);
  }
  if (svl_long_texts_step (self->tree.long_texts))
    return SVL_STEP_MORE;

  input->walk_ms = svl_document_get_node_limit (self->document) * WALK_MS_PER_NODE;
  svl_text_tree_get_entry (&self->tree, svl_document_get_root (self->document), &input->root);
  return SVL_STEP_DONE;
}

static gboolean
release_step (SvlInput *input)
{
  TextInput *self = (TextInput *) input;

  g_clear_pointer (&self->parser, svl_parser_free);
  if (self->recipe_state)
    self->recipe->end (g_steal_pointer (&self->recipe_state));
  if (self->tree.long_texts && svl_long_texts_release_step (self->tree.long_texts))
    return TRUE;
  if (self->document && svl_document_release_step (self->document))
    return TRUE;

  svl_text_tree_clear (&self->tree);
  g_free (self);
  return FALSE;
}

SvlInput *
svl_text_input_new (SvlUnwrapped *unwrapped, GError **error)
{
  static const SvlInputType type = { step, release_step };
  gboolean is_xml = unwrapped->format->paths == SVL_PATHS_XML;
  double size = (double) unwrapped->content.length;
  SvlParser *parser =
    svl_parser_new (unwrapped->format, &unwrapped->content, &unwrapped->charset, error);
  TextInput *self;

  if (!parser)
    return NULL;

  self = g_new0 (TextInput, 1);
  self->input = (SvlInput){
    .type = &type,
    .phase = SVL_PHASE_PARSE,
    .cost_ms = size * (is_xml ? XML_PARSE_MS_PER_BYTE : JSON_PARSE_MS_PER_BYTE),
    .walk_ms = size * (is_xml ? XML_WALK_MS_PER_BYTE : JSON_WALK_MS_PER_BYTE),
  };
  self->parser = parser;
  self->recipe = unwrapped->recipe;
  self->max_size = unwrapped->max_size;
  return &self->input;
}
