#include "inspect/repair/tear.h"

#include "inspect/browse/sections.h"
#include "inspect/edit/draft.h"

/* A run of this many siblings of one name is a list, whatever else their parent holds. */
#define LEAST_NAMESAKES 8

/* What is larger than this is worth keeping in part, unless it is an item of a long list. */
#define LARGEST_LONE_ITEM (64 * 1024)

/* An item of the root that is larger than this, with less before it, is the save itself. */
#define LARGEST_HEADING 4096

/* The last child before @stop that is not an attribute. */
static SvlNode
find_last_child (const SvlDocument *document, SvlNode parent, SvlNode stop)
{
  SvlNode last = SVL_NO_NODE;

  SVL_FOREACH_CHILD (child, document, parent) {
    if (child == stop)
      break;
    if (svl_node_get_kind (document, child) != SVL_NODE_ATTRIBUTE)
      last = child;
  }
  return last;
}

static gboolean
is_in_long_list (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_occurrence (document, node) >= LEAST_NAMESAKES ||
         svl_node_is_list (document, svl_node_get_parent (document, node));
}

/* For a cut so early in a list that it has few items yet. */
static gboolean
looks_like_item (const SvlDocument *document, SvlNode node)
{
  guint64 size = svl_node_get_size (document, node);

  if (size > LARGEST_LONE_ITEM ||
      (size > LARGEST_HEADING && svl_node_get_offset (document, node) < LARGEST_HEADING &&
       svl_node_get_name_id (document, node) == SVL_NO_NAME &&
       svl_node_get_parent (document, node) == svl_document_get_root (document)))
    return FALSE;

  return svl_node_get_name_id (document, node) == SVL_NO_NAME ||
         svl_node_get_occurrence (document, node) > 0 ||
         (svl_node_get_parent (document, node) != svl_document_get_root (document) &&
          svl_node_find_child (document, node, "id") != SVL_NO_NODE);
}

static gboolean
is_empty (const SvlDocument *document, SvlNode node)
{
  return find_last_child (document, node, SVL_NO_NODE) == SVL_NO_NODE;
}

/* The level of the torn record: the outermost node that passes the first test that any passes. An
 * element that has no child yet may be a value that was cut short. */
static guint
find_record (const SvlDocument *document, const GArray *torn)
{
  static gboolean (*const tests[]) (const SvlDocument *, SvlNode) = { is_in_long_list,
                                                                      looks_like_item, is_empty };

  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    for (guint level = 1; level < torn->len; level++)
      if (tests[i](document, g_array_index (torn, SvlNode, level)))
        return level;
  return torn->len;
}

SvlNode
svl_node_find_torn_record (const SvlDocument *document, SvlNode torn)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (document, torn);

  for (guint level = 1; level < lineage->len; level++)
    if (is_in_long_list (document, g_array_index (lineage, SvlNode, level)))
      return g_array_index (lineage, SvlNode, level);
  return SVL_NO_NODE;
}

static gsize
get_end (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_offset (document, node) + svl_node_get_size (document, node);
}

/* Finds the end of what is kept before the node that is dropped. */
static void
find_end (SvlTear *tear, const SvlDocument *document)
{
  SvlNode container = svl_tear_get_open (tear, tear->open->len - 1);

  tear->last = find_last_child (document, container, tear->dropped);
  if (tear->mending)
    tear->end = MAX (tear->mending->find_children (document, container),
                     tear->last == SVL_NO_NODE ? 0 : get_end (document, tear->last));
  else if (tear->last != SVL_NO_NODE)
    tear->end = get_end (document, tear->last);
  else if (tear->dropped != SVL_NO_NODE)
    tear->end = svl_node_get_offset (document, tear->dropped);
  else
    tear->end = svl_node_get_offset (document, container);
}

gboolean
svl_tear_widen (SvlTear *tear, const SvlDocument *document)
{
  if (tear->open->len < 2)
    return FALSE;

  tear->dropped = svl_tear_get_open (tear, tear->open->len - 1);
  g_array_set_size (tear->open, tear->open->len - 1);
  find_end (tear, document);
  return TRUE;
}

void
svl_tear_find (SvlTear *tear, const SvlDocument *document, const SvlMending *mending)
{
  const SvlDamage *damage = svl_document_get_damage (document);
  guint level;

  *tear = (SvlTear){ svl_node_list_lineage (document, damage->node), SVL_NO_NODE, SVL_NO_NODE,
                     get_end (document, svl_document_get_root (document)), mending };
  if (tear->open->len == 0)
    return;

  level = mending && mending->find_whole_record ? 1 : find_record (document, tear->open);
  if (level < tear->open->len)
    tear->dropped = svl_tear_get_open (tear, level);
  g_array_set_size (tear->open, level);

  find_end (tear, document);

  /* A value that runs right into garbage may have some of it inside. */
  if (tear->dropped == SVL_NO_NODE && tear->last != SVL_NO_NODE &&
      damage->kind == SVL_DAMAGE_MALFORMED &&
      (mending ? mending->has_bare_values : !svl_node_is_binary (document, tear->last)) &&
      svl_node_has_value (document, tear->last) &&
      get_end (document, tear->last) == damage->offset) {
    tear->dropped = tear->last;
    find_end (tear, document);
  }
}

void
svl_tear_clear (SvlTear *tear)
{
  g_clear_pointer (&tear->open, g_array_unref);
}

/* A container closes on a line of its own if its children stand on theirs. */
static void
append_closing_lead (const SvlDocument *document, SvlNode node, GString *out)
{
  SvlNode last = find_last_child (document, node, SVL_NO_NODE);
  SvlText inner = last == SVL_NO_NODE ? (SvlText){ "", 0 }
                                      : svl_lead_get_indent (svl_node_get_lead (document, last));

  if (node != svl_document_get_root (document))
    svl_append_text (
      out, inner.length > 0 ? svl_lead_get_indent (svl_node_get_lead (document, node)) : inner);
  else if (inner.length > 0)
    g_string_append (out, inner.data[0] == '\r' ? "\r\n" : "\n");
}

void
svl_tear_append_closers (const SvlTear *tear,
                         const SvlDocument *document,
                         guint n_left,
                         GString *out)
{
  for (guint level = tear->open->len; level > n_left; level--) {
    SvlNode node = svl_tear_get_open (tear, level - 1);

    append_closing_lead (document, node, out);
    tear->mending->append_closer (document, node, out);
  }
}

GString *
svl_tear_lay_out (const SvlTear *tear, SvlDocument *document)
{
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  GString *content = g_string_new (NULL);

  if (tear->open->len > 0)
    svl_edit_touch (edit, svl_tear_get_open (tear, tear->open->len - 1));
  if (tear->dropped != SVL_NO_NODE)
    svl_edit_prune (edit, tear->dropped)->removed = TRUE;

  if (!svl_root_encode (svl_edit_get_draft (edit), svl_document_get_root (document), content, NULL))
    g_string_truncate (content, 0);
  return content;
}
