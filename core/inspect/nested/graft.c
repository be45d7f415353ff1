#include "inspect/nested/graft.h"

typedef struct {
  GArray *parts;
  /* By part and span: the spans in it and itself, those of inner parts included. */
  guint32 **sizes;
  SvlBuffer spans;
  SvlBuffer tags;
  const SvlTree **trees;
} Graft;

static SvlPart *
get_part (const Graft *graft, guint index)
{
  return &g_array_index (graft->parts, SvlPart, index);
}

static SvlTree *
get_tree (const Graft *graft, guint index)
{
  return get_part (graft, index)->document->origin->base;
}

/* Returns the number of all spans, or 0 if they would not fit the limits. */
static guint32
measure (Graft *graft)
{
  guint64 n_spans = 0, n_names = 0;

  for (guint i = 0; i < graft->parts->len; i++) {
    graft->sizes[i] = g_new0 (guint32, svl_tree_get_n_spans (get_tree (graft, i)));
    n_spans += svl_tree_get_n_spans (get_tree (graft, i));
    n_names += svl_names_get_limit (get_tree (graft, i)->names);
  }
  if (n_spans > G_MAXINT32 || n_names >= SVL_NAME_MASK)
    return 0;

  for (guint i = graft->parts->len; i-- > 0;) {
    const SvlSpan *spans = svl_tree_get_spans (get_tree (graft, i));
    guint32 *sizes = graft->sizes[i];

    for (guint32 k = svl_tree_get_n_spans (get_tree (graft, i)); k-- > 1;)
      sizes[spans[k].parent] += ++sizes[k];
    sizes[0]++;
    if (i > 0)
      graft->sizes[get_part (graft, i)->outer][get_part (graft, i)->holder] += sizes[0];
  }
  return (guint32) n_spans;
}

/* Copies the spans of a part to their places, from @first on. */
static void
place (Graft *graft, guint index, SvlNode first, SvlNode holder)
{
  SvlTree *tree = get_tree (graft, index);
  SvlNames *names = get_tree (graft, 0)->names;
  const SvlSpan *spans = svl_tree_get_spans (tree);
  const guint32 *sizes = graft->sizes[index];
  SvlNode *moved = tree->moved = g_new (SvlNode, svl_tree_get_n_spans (tree));

  moved[0] = first;
  for (guint32 k = 0; k < svl_tree_get_n_spans (tree); k++) {
    SvlSpan span = spans[k];
    SvlNode node = moved[k];
    guint32 tag = svl_place_get_tag ((SvlPlace){ tree, &spans[k] });

    if (span.after > k + 1)
      moved[k + 1] = node + 1;
    if (k > 0 && span.after < spans[span.parent].after)
      moved[span.after] = node + sizes[k];

    span.parent = k > 0 ? moved[span.parent] : holder;
    span.after = node + sizes[k];
    if (index > 0 && span.name != SVL_NO_NAME) {
      span.name = svl_names_intern (names, svl_names_get (tree->names, span.name)) & SVL_NAME_MASK;
    } else if (index > 0 && k == 0) {
      g_autofree char *name = g_strconcat ("#", tree->format->name, NULL);

      span.name = svl_names_intern (names, svl_text (name)) & SVL_NAME_MASK;
    }

    memcpy (graft->spans.data + node * sizeof span, &span, sizeof span);
    memcpy (graft->tags.data + node * sizeof tag, &tag, sizeof tag);
    graft->trees[node] = tree;
  }
}

static void
place_inner (Graft *graft, guint index)
{
  SvlPart *part = get_part (graft, index);
  SvlTree *tree = get_tree (graft, index), *outer = get_tree (graft, part->outer);
  SvlNode holder = outer->moved[part->holder];
  SvlNode root = holder + graft->sizes[part->outer][part->holder] - graft->sizes[index][0];
  double scale = MIN (1, (double) part->stored / (double) tree->text.length);

  place (graft, index, root, holder);
  tree->mount = svl_mount_new (root, outer->mount ? scale * outer->mount->scale : scale,
                               g_steal_pointer (&part->wrappers));
}

static void
hand_over (Graft *graft)
{
  SvlDocument *document = get_part (graft, 0)->document;
  SvlOrigin *origin = document->origin;

  origin->inner_trees = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_tree_free);
  for (guint i = 0; i < graft->parts->len; i++) {
    SvlTree *tree = get_tree (graft, i);

    svl_buffer_clear (&tree->spans);
    svl_buffer_clear (&tree->tags);
    tree->spans = graft->spans;
    tree->tags = graft->tags;
    if (!tree->data)
      g_clear_pointer (&tree->moved, g_free);

    if (i > 0) {
      g_clear_pointer (&tree->names, svl_names_free);
      g_ptr_array_add (origin->inner_trees,
                       g_steal_pointer (&get_part (graft, i)->document->origin->base));
    }
  }

  document->trees = origin->trees = graft->trees;
  document->spans = svl_tree_get_spans (origin->base);
  document->n_spans = document->node_limit = origin->next_id = svl_tree_get_n_spans (origin->base);
  document->name_limit = svl_names_get_limit (origin->base->names);
}

void
svl_graft (GArray *parts)
{
  Graft graft = { parts, g_new0 (guint32 *, parts->len) };
  gsize n_spans = parts->len > 1 ? measure (&graft) : 0;

  if (n_spans > 0 && svl_buffer_reserve (&graft.spans, n_spans * sizeof (SvlSpan), NULL) &&
      svl_buffer_reserve (&graft.tags, n_spans * sizeof (guint32), NULL)) {
    graft.spans.length = n_spans * sizeof (SvlSpan);
    graft.tags.length = n_spans * sizeof (guint32);
    graft.trees = g_new (const SvlTree *, n_spans);

    place (&graft, 0, 0, SVL_NO_NODE);
    for (guint i = 1; i < parts->len; i++)
      place_inner (&graft, i);
    hand_over (&graft);
  } else {
    svl_buffer_clear (&graft.spans);
  }

  for (guint i = 0; i < parts->len; i++)
    g_free (graft.sizes[i]);
  g_free (graft.sizes);
}
