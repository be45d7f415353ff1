/* From a node to its records, and from a link to its node. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/nrbf/nrbf-private.h"
#include "inspect/paths/path-find.h"

static const SvlNrbfStream *
get_stream (SvlPlace place)
{
  const GPtrArray *streams = ((const SvlNrbfData *) place.tree->data)->streams;
  const char *slot = place.tree->text.data + place.span->content;
  guint low = 0;

  for (guint high = streams->len; high - low > 1;) {
    guint middle = low + (high - low) / 2;

    if (((const SvlNrbfStream *) streams->pdata[middle])->start <= slot)
      low = middle;
    else
      high = middle;
  }
  return streams->pdata[low];
}

SvlNrbfSite
svl_nrbf_get_site (SvlPlace place)
{
  const SvlNrbfStream *stream = get_stream (place);
  SvlReader in = svl_nrbf_stream_read_at (stream, place.tree->text.data + place.span->content);

  if (svl_place_get_tag (place) & SVL_NRBF_TAG_ENTRY)
    svl_nrbf_read_key (stream, &in, NULL);
  return (SvlNrbfSite){ stream, in.at };
}

SvlReader
svl_nrbf_site_read (SvlNrbfSite *site, SvlNrbfRecord *record)
{
  SvlReader in = svl_nrbf_stream_read_at (site->stream, site->slot);
  const SvlNrbfObject *object;

  svl_nrbf_read_record (site->stream, &in, record);
  if (record->type == SVL_NRBF_REFERENCE &&
      (object = svl_nrbf_find_object (&site->stream, record->id)))
    return svl_nrbf_read_object (site->stream, object, record);
  return in;
}

const SvlNrbfClass *
svl_nrbf_get_class (const SvlDocument *document, SvlNode node)
{
  SvlNrbfSite site = svl_nrbf_get_site (svl_node_get_body (document, node));
  SvlNrbfRecord record;

  svl_nrbf_site_read (&site, &record);
  return record.class;
}

const SvlNrbfStream *
svl_nrbf_get_whole_stream (const SvlDocument *document, SvlNode node)
{
  const SvlNrbfStream *stream = get_stream (svl_node_get_body (document, node));

  return stream->outer ? stream->outer : stream;
}

static SvlNode
get_node (const SvlTree *tree, guint32 index)
{
  if (!tree->is_fragment)
    return svl_tree_get_node (tree, index);
  return index <= 1 ? tree->top : tree->first_id + index;
}

static SvlNode
find_object_node (SvlPlace place, guint32 id)
{
  const SvlNrbfStream *own = get_stream (place), *home = own;
  const SvlNrbfObject *object = svl_nrbf_find_object (&home, id);

  return object && object->span > 0
           ? get_node (home == own ? place.tree : place.tree->whole, object->span - 1)
           : SVL_NO_NODE;
}

SvlNode
svl_nrbf_get_link_target (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);
  SvlPlace body;

  if (svl_nrbf_get_form (document, node) != SVL_NRBF_FORM_LINK)
    return SVL_NO_NODE;

  body = svl_node_get_body (document, node);
  return find_object_node (
    body,
    svl_get_u32 (patch && patch->value ? patch->value : svl_nrbf_format.get_raw_value (body).data));
}

gboolean
svl_nrbf_find_link_id (const SvlDocument *document,
                       SvlNode near,
                       SvlText value,
                       guint32 *id,
                       GError **error)
{
  const SvlNrbfStream *stream = svl_nrbf_get_whole_stream (document, near);
  g_autofree char *text = g_strndup (value.data, value.length);
  SvlNode target = *text == '/' ? svl_document_find_first (document, text) : SVL_NO_NODE;
  SvlNrbfRecord record = { .id = *text == '#' ? svl_bytes_get_decimal (svl_bytes_from (value, 1))
                                              : 0 };
  SvlNrbfSite site;

  if (target != SVL_NO_NODE && svl_node_get_format (document, target) == &svl_nrbf_format &&
      svl_nrbf_get_whole_stream (document, target) == stream &&
      svl_nrbf_get_form (document, target) > SVL_NRBF_FORM_LINK &&
      svl_nrbf_get_form (document, target) < SVL_NRBF_FORM_ROW) {
    site = svl_nrbf_get_site (svl_node_get_body (document, target));
    svl_nrbf_site_read (&site, &record);
  }

  *id = record.id;
  target = find_object_node (svl_node_get_body (document, near), *id);
  if (target != SVL_NO_NODE && svl_nrbf_find_object (&stream, *id) &&
      svl_document_contains (document, target) &&
      !svl_node_get_body (document, target).tree->is_fragment)
    return TRUE;
  return svl_fail (
    error, SVL_ERROR_REFUSED,
    _ ("A link holds null, or the path of an object that the save had when it was opened, "
       "and “%s” is neither"),
    text);
}

/* A link from outside @node that still leads into it, or SVL_NO_NODE. */
static SvlNode
find_link_into (const SvlDocument *document, SvlNode node)
{
  const SvlTree *tree = svl_node_get_body (document, node).tree;
  const GArray *links = ((const SvlNrbfData *) tree->data)->links;
  guint low = 0;

  for (guint high = links->len; low < high;) {
    guint middle = low + (high - low) / 2;

    if (get_node (tree, g_array_index (links, SvlNrbfLink, middle).target) < node)
      low = middle + 1;
    else
      high = middle;
  }

  for (; low < links->len; low++) {
    SvlNode target = get_node (tree, g_array_index (links, SvlNrbfLink, low).target);
    SvlNode link = get_node (tree, g_array_index (links, SvlNrbfLink, low).link);

    if (!svl_node_is_within (document, target, node))
      break;
    if (!svl_node_is_within (document, link, node) && svl_document_contains (document, link) &&
        svl_node_get_link_target (document, link) == target)
      return link;
  }
  return SVL_NO_NODE;
}

gboolean
svl_nrbf_check_unused (const SvlDocument *document, SvlNode node, GError **error)
{
  SvlNode link = find_link_into (document, node);
  g_autofree char *path = link != SVL_NO_NODE ? svl_node_dup_path (document, link) : NULL;

  return !path || svl_fail (error, SVL_ERROR_REFUSED,
                            _ ("%s links to an object that is here, and would keep the old one. "
                               "Edit its parts instead"),
                            path);
}
