/* The life of a document, and what its revisions share. */

#include "document/format.h"

static SvlOrigin *
origin_new (SvlTree *tree)
{
  SvlOrigin *origin = g_new0 (SvlOrigin, 1);

  origin->base = tree;
  origin->next_id = svl_tree_get_n_spans (tree);
  g_atomic_ref_count_init (&origin->references);
  g_mutex_init (&origin->lock);
  return origin;
}

static void
origin_unref (SvlOrigin *origin)
{
  if (!g_atomic_ref_count_dec (&origin->references))
    return;

  g_clear_pointer (&origin->base, svl_tree_free);
  g_clear_pointer (&origin->inner_trees, g_ptr_array_unref);
  g_free (origin->trees);
  g_free (origin->stored_offsets);
  g_clear_pointer (&origin->fragments, g_ptr_array_unref);
  g_clear_pointer (&origin->added_names, svl_names_free);
  g_clear_pointer (&origin->indexes, g_hash_table_unref);
  g_mutex_clear (&origin->lock);
  g_free (origin);
}

SvlDocument *
svl_document_new (SvlTree *tree)
{
  SvlDocument *document = g_new0 (SvlDocument, 1);

  document->origin = origin_new (tree);
  document->spans = svl_tree_get_spans (tree);
  document->n_spans = document->node_limit = svl_tree_get_n_spans (tree);
  document->name_limit = svl_names_get_limit (tree->names);
  g_atomic_ref_count_init (&document->references);
  return document;
}

SvlDocument *
svl_document_new_revision (SvlDocument *document)
{
  SvlDocument *revision = g_new0 (SvlDocument, 1);

  revision->origin = document->origin;
  revision->spans = document->spans;
  revision->n_spans = document->n_spans;
  revision->trees = document->trees;
  revision->patches = svl_patch_table_ref (document->patches);
  svl_document_widen (revision, document);
  g_atomic_ref_count_inc (&revision->origin->references);
  g_atomic_ref_count_init (&revision->references);
  return revision;
}

void
svl_document_widen (SvlDocument *document, const SvlDocument *other)
{
  document->node_limit = MAX (document->node_limit, other->node_limit);
  document->name_limit = MAX (document->name_limit, other->name_limit);
  document->is_pruned |= other->is_pruned;
}

SvlDocument *
svl_document_ref (SvlDocument *document)
{
  g_atomic_ref_count_inc (&document->references);
  return document;
}

void
svl_document_unref (SvlDocument *document)
{
  if (!g_atomic_ref_count_dec (&document->references))
    return;

  svl_patch_table_unref (document->patches);
  origin_unref (document->origin);
  g_free (document);
}

gboolean
svl_document_release_step (SvlDocument *document)
{
  SvlTree *base = document->origin->base;

  if (g_atomic_ref_count_compare (&document->references, 1) &&
      g_atomic_ref_count_compare (&document->origin->references, 1) &&
      (svl_buffer_release_step (&base->spans) || svl_buffer_release_step (&base->text)))
    return TRUE;

  svl_document_unref (document);
  return FALSE;
}

SvlPathStyle
svl_document_get_path_style (const SvlDocument *document)
{
  return document->origin->base->format->paths;
}

const char *
svl_node_get_format_name (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_format (document, node)->name;
}

/* Elements may stand in a list of documents, whose own paths are pointers. */
SvlPathStyle
svl_node_get_path_style (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_kind (document, node) <= SVL_NODE_TEXT ? SVL_PATHS_XML : SVL_PATHS_POINTER;
}

gboolean
svl_node_is_binary (const SvlDocument *document, SvlNode node)
{
  return (svl_node_get_format (document, node)->flags & SVL_FORMAT_BINARY) != 0;
}

gboolean
svl_node_may_repeat_keys (const SvlDocument *document, SvlNode node)
{
  const SvlFormat *format = svl_node_get_format (document, node);

  return svl_node_get_kind (document, node) == SVL_NODE_ELEMENT ||
         (format->flags & SVL_FORMAT_KEYS_REPEAT) ||
         (svl_node_get_tag (document, node) & format->repeating_tag);
}

SvlNode
svl_document_get_root (const SvlDocument *document)
{
  return 0;
}

const SvlDamage *
svl_document_get_damage (const SvlDocument *document)
{
  return document->origin->base->damage;
}

guint32
svl_document_get_node_limit (const SvlDocument *document)
{
  return document->node_limit;
}

guint32
svl_document_get_name_limit (const SvlDocument *document)
{
  return document->name_limit;
}

/* Names that edits added are numbered on from the base's, by this much. */
static SvlName
get_added_name_offset (const SvlOrigin *origin)
{
  return svl_names_get_limit (origin->base->names) - 1;
}

SvlName
svl_document_find_name (const SvlDocument *document, SvlText name)
{
  SvlOrigin *origin = document->origin;
  SvlName offset = get_added_name_offset (origin);
  SvlName id = svl_names_find (origin->base->names, name);

  if (id != SVL_NO_NAME || document->name_limit == offset + 1)
    return id;

  g_mutex_lock (&origin->lock);
  id = svl_names_find (origin->added_names, name);
  g_mutex_unlock (&origin->lock);
  return id != SVL_NO_NAME && id + offset < document->name_limit ? id + offset : SVL_NO_NAME;
}

SvlText
svl_document_get_name (const SvlDocument *document, SvlName name)
{
  SvlOrigin *origin = document->origin;
  SvlName offset = get_added_name_offset (origin);
  SvlText text;

  if (G_LIKELY (name <= offset))
    return svl_names_get (origin->base->names, name);

  g_mutex_lock (&origin->lock);
  text = svl_names_get (origin->added_names, name - offset);
  g_mutex_unlock (&origin->lock);
  return text;
}

/* Renumbers the names of @fragment as the document's. The lock is held. */
static void
merge_names (SvlDocument *document, SvlTree *fragment)
{
  SvlOrigin *origin = document->origin;

  for (guint32 i = 1; i < svl_tree_get_n_spans (fragment); i++) {
    SvlSpan *span = &svl_tree_get_spans (fragment)[i];
    SvlText name = svl_names_get (fragment->names, span->name);
    SvlName id;

    if (span->name == SVL_NO_NAME)
      continue;

    id = svl_names_find (origin->base->names, name);
    if (id == SVL_NO_NAME)
      id = svl_names_intern (origin->added_names, name) + get_added_name_offset (origin);
    span->name = id & SVL_NAME_MASK;
    document->name_limit = MAX (document->name_limit, id + 1);
  }
  g_clear_pointer (&fragment->names, svl_names_free);
}

SvlPlace
svl_document_add_fragment (SvlDocument *document, SvlTree *fragment, SvlNode parent, SvlNode top)
{
  SvlOrigin *origin = document->origin;

  fragment->whole = svl_node_get_whole_tree (document, top == SVL_NO_NODE ? parent : top);
  fragment->format = fragment->whole->format;

  g_mutex_lock (&origin->lock);
  if (!origin->fragments) {
    origin->fragments = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_tree_free);
    origin->added_names = svl_names_new ();
  }

  merge_names (document, fragment);
  fragment->is_fragment = TRUE;
  fragment->first_id = origin->next_id - 1;
  fragment->top = top == SVL_NO_NODE ? origin->next_id : top;
  fragment->parent = parent;
  document->node_limit = origin->next_id = fragment->first_id + svl_tree_get_n_spans (fragment);
  g_ptr_array_add (origin->fragments, fragment);
  g_mutex_unlock (&origin->lock);

  return (SvlPlace){ fragment, &svl_tree_get_spans (fragment)[1] };
}

SvlPlace
svl_document_find_in_fragments (const SvlDocument *document, SvlNode node)
{
  SvlOrigin *origin = document->origin;
  const SvlTree *fragment;
  guint low = 0;

  g_mutex_lock (&origin->lock);
  for (guint high = origin->fragments->len; high - low > 1;) {
    guint middle = low + (high - low) / 2;

    fragment = g_ptr_array_index (origin->fragments, middle);
    if (fragment->first_id < node)
      low = middle;
    else
      high = middle;
  }
  fragment = g_ptr_array_index (origin->fragments, low);
  g_mutex_unlock (&origin->lock);

  return (SvlPlace){ fragment, &svl_tree_get_spans (fragment)[node - fragment->first_id] };
}
