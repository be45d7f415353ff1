#include "inspect/formats/packed/sharing.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "document/path.h"

/* A link's value has the last steps of a path, or its cost would follow the depth. */
#define MOST_STEPS 24
#define LONGEST_STEP 200

static void
sharing_free (gpointer data)
{
  SvlSharing *sharing = data;

  svl_buffer_clear (&sharing->shared);
  svl_buffer_clear (&sharing->marks);
  svl_buffer_clear (&sharing->shapes);
  g_clear_pointer (&sharing->paths, g_hash_table_unref);
  g_free (sharing);
}

SvlSharing *
svl_sharing_ensure (SvlTree *tree)
{
  if (!tree->data) {
    SvlBuffer empty = { .wants_huge_pages = tree->spans.wants_huge_pages };

    tree->data = g_memdup2 (&(SvlSharing){ empty, empty, empty }, sizeof (SvlSharing));
    tree->free_data = sharing_free;
  }
  return tree->data;
}

gboolean
svl_sharing_fail_count (SvlPackedParser *parser)
{
  return svl_fail (&parser->builder->error, SVL_ERROR_LIMIT,
                   _ ("It has more objects than the limit of %u"), SVL_MOST_SHARED);
}

gboolean
svl_sharing_add_outside (SvlPackedParser *parser, SvlNode node)
{
  return svl_sharing_add (parser,
                          (SvlShared){ .span = node, .kind = SVL_NODE_OBJECT, .is_outside = TRUE });
}

void
svl_sharing_shift_spans (SvlTree *tree)
{
  const SvlSharing *sharing = tree->data;

  for (guint32 i = 0; sharing && i < svl_sharing_count (sharing); i++)
    svl_sharing_get (sharing, i)->span += svl_sharing_get (sharing, i)->span != SVL_NO_NODE;
  for (gsize i = 0; sharing && i < sharing->shapes.length / sizeof (SvlPackedShape); i++)
    ((SvlPackedShape *) (void *) sharing->shapes.data)[i].span++;
}

/* The position of each span among its siblings. */
static guint32 *
list_positions (const SvlTree *tree)
{
  const SvlSpan *spans = svl_tree_get_spans (tree);
  guint32 *positions = g_new0 (guint32, svl_tree_get_n_spans (tree));

  for (guint32 i = 1; i < svl_tree_get_n_spans (tree); i++)
    if (spans[i].after < spans[spans[i].parent].after)
      positions[spans[i].after] = positions[i] + 1;
  return positions;
}

static char *
dup_path (const SvlTree *tree, const guint32 *positions, guint32 top, guint32 index)
{
  const SvlSpan *spans = svl_tree_get_spans (tree);
  guint32 steps[MOST_STEPS];
  guint n_steps = 0;
  GString *path;

  for (; index > top && n_steps < MOST_STEPS; index = spans[index].parent)
    steps[n_steps++] = index;

  path = g_string_new (index > top ? "…" : top > 0 ? "." : n_steps == 0 ? "/" : "");
  while (n_steps-- > 0) {
    SvlName name = spans[steps[n_steps]].name;
    SvlText key = svl_names_get (tree->names, name);

    if (name == SVL_NO_NAME)
      g_string_append_printf (path, "/%u", positions[steps[n_steps]]);
    else
      svl_path_append_key (key.length > LONGEST_STEP ? svl_text ("…") : key,
                           g_string_append_c (path, '/'));
  }
  return g_string_free (path, FALSE);
}

void
svl_sharing_name_targets (SvlTree *tree, const SvlDocument *document)
{
  SvlSharing *sharing = tree->data;
  g_autofree guint32 *positions = NULL;

  for (guint32 i = 0; sharing && i < svl_sharing_count (sharing); i++) {
    SvlShared *shared = svl_sharing_get (sharing, i);

    if (!shared->is_outside && shared->span >= svl_tree_get_n_spans (tree))
      shared->span = SVL_NO_NODE;
    if (!svl_shared_is_container (shared) || shared->span == SVL_NO_NODE ||
        (shared->last_use == 0 && !shared->is_outside))
      continue;

    if (!positions) {
      positions = list_positions (tree);
      sharing->paths = g_hash_table_new_full (NULL, NULL, NULL, g_free);
    }
    g_hash_table_insert (sharing->paths, GUINT_TO_POINTER (i),
                         shared->is_outside
                           ? svl_node_dup_path (document, shared->span)
                           : dup_path (tree, positions, document ? 1 : 0, shared->span));
  }
}

SvlText
svl_sharing_get_path (const SvlSharing *sharing, guint32 index)
{
  const char *path = sharing->paths ? g_hash_table_lookup (sharing->paths, GUINT_TO_POINTER (index))
                                    : NULL;

  return svl_text (path ? path : "?");
}

const SvlMark *
svl_sharing_find_mark (const SvlSharing *sharing, guint32 offset)
{
  const SvlMark *end = svl_sharing_get_marks_end (sharing);
  const SvlMark *first = (const SvlMark *) (const void *) sharing->marks.data;

  while (first != end) {
    const SvlMark *middle = first + (end - first) / 2;

    if (middle->offset < offset)
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

guint32
svl_sharing_find_use (SvlPlace body)
{
  const SvlMark *mark = svl_sharing_find_mark (body.tree->data, body.span->content);

  while (mark->kind != SVL_MARK_USE)
    mark++;
  return mark->shared;
}

static const SvlShared *
get_defined (const SvlSharing *sharing, const SvlMark *mark)
{
  const SvlShared *shared = mark->kind == SVL_MARK_DEFINE ? svl_sharing_get (sharing, mark->shared)
                                                          : NULL;

  return shared && svl_shared_is_container (shared) ? shared : NULL;
}

guint32
svl_sharing_find_own (SvlPlace body)
{
  const SvlSharing *sharing = body.tree->data;
  guint32 index = (guint32) (body.span - svl_tree_get_spans (body.tree));

  for (const SvlMark *mark = svl_sharing_find_mark (sharing, body.span->content);
       mark != svl_sharing_get_marks_end (sharing) && mark->offset < body.span->end; mark++) {
    const SvlShared *shared = get_defined (sharing, mark);

    if (shared && shared->span != SVL_NO_NODE &&
        svl_tree_get_node (body.tree, shared->span) == index)
      return mark->shared;
  }
  return SVL_NO_NODE;
}

gboolean
svl_sharing_is_linked_to (SvlPlace body)
{
  const SvlSharing *sharing = body.tree->data;

  if (!sharing)
    return FALSE;

  for (const SvlMark *mark = svl_sharing_find_mark (sharing, body.span->content);
       mark != svl_sharing_get_marks_end (sharing) && mark->offset < body.span->end; mark++) {
    const SvlShared *shared = get_defined (sharing, mark);

    if (shared && shared->last_use >= body.span->end)
      return TRUE;
  }
  return FALSE;
}

SvlNode
svl_shared_get_node (const SvlShared *shared, const SvlTree *tree)
{
  if (shared->is_outside || shared->span == SVL_NO_NODE)
    return shared->span;
  if (tree->is_fragment)
    return shared->span == 1 ? tree->top : tree->first_id + shared->span;
  return svl_tree_get_node (tree, shared->span);
}

SvlNode
svl_sharing_get_link_target (const SvlDocument *document, SvlNode node)
{
  SvlPlace body = svl_node_get_body (document, node);

  if (!svl_packed_is_link (svl_node_get_tag (document, node)))
    return SVL_NO_NODE;
  return svl_shared_get_node (svl_sharing_get (body.tree->data, svl_sharing_find_use (body)),
                              body.tree);
}
