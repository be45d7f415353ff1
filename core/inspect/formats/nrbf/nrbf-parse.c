/* Scans the streams of a file, and then grows the tree of each. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/nrbf/nrbf-private.h"

#define SLOTS_PER_STEP 4096

typedef struct {
  SvlBuilder *builder;
  SvlNrbfData *data;
  SvlNrbfScan scan;
  gboolean is_scanned;
  SvlNrbfGrower grower;
  guint n_begun; /* The streams whose trees are. */
} Parser;

static void
free_data (gpointer data)
{
  g_ptr_array_unref (((SvlNrbfData *) data)->streams);
  g_array_unref (((SvlNrbfData *) data)->links);
  g_free (data);
}

gpointer
svl_nrbf_parser_new (SvlBuilder *builder)
{
  Parser *parser = g_new0 (Parser, 1);

  parser->builder = builder;
  builder->tree->data = parser->data = g_new0 (SvlNrbfData, 1);
  builder->tree->free_data = free_data;
  parser->data->streams = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_nrbf_stream_free);
  parser->data->links = g_array_new (FALSE, FALSE, sizeof (SvlNrbfLink));
  svl_nrbf_grower_init (&parser->grower, builder);
  return parser;
}

void
svl_nrbf_parser_free (gpointer state)
{
  Parser *parser = state;

  svl_nrbf_scan_clear (&parser->scan);
  svl_nrbf_grower_clear (&parser->grower);
  g_free (parser);
}

static gboolean
begin_stream (Parser *parser, const char *start, const SvlNrbfStream *outer)
{
  SvlBuilder *builder = parser->builder;

  if (!svl_nrbf_starts_stream (svl_text_between (start, builder->limit)))
    return FALSE;

  svl_nrbf_scan_clear (&parser->scan);
  svl_nrbf_scan_init (&parser->scan, svl_text_between (builder->text, builder->limit), start,
                      outer);
  g_ptr_array_add (parser->data->streams, parser->scan.stream);
  return TRUE;
}

static gboolean
is_single_container (const Parser *parser)
{
  const SvlNrbfStream *stream = parser->data->streams->pdata[0];
  const SvlNrbfObject *root = svl_nrbf_find_object (&stream, stream->root);
  SvlNrbfRecord record;

  if (!root)
    return TRUE;

  svl_nrbf_read_object (stream, root, &record);
  return parser->data->streams->len == 1 && !root->is_string &&
         !svl_nrbf_record_is_bytes (&record) && !(record.class && record.class->scalar);
}

static gboolean
scan_next (Parser *parser)
{
  SvlBuilder *builder = parser->builder;
  SvlNrbfScan *scan = &parser->scan;

  if (svl_nrbf_scan_step (scan) ||
      (scan->walk.in.status == SVL_READ_OK && begin_stream (parser, scan->reached, NULL)))
    return TRUE;
  if (scan->lacks_types)
    return svl_builder_refuse (builder, _ ("It is a .NET stream that leaves out the types of its "
                                           "fields, so only the game can read it"));

  parser->is_scanned = TRUE;
  parser->data->end = scan->reached;
  return is_single_container (parser) ||
         (svl_builder_open (builder, SVL_NODE_ARRAY, SVL_NO_NAME, builder->text, builder->text) &&
          svl_builder_tag (builder, svl_nrbf_make_tag (SVL_NRBF_FORM_STREAMS, 0, 0)));
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const SvlNrbfLink *) a)->target, right = ((const SvlNrbfLink *) b)->target;

  return (left > right) - (left < right);
}

/* The streams come in order, so those of each can be sorted alone. */
static void
keep_links (Parser *parser)
{
  GArray *links = parser->grower.links;

  for (guint i = links->len; i-- > 0;) {
    const SvlNrbfStream *stream = parser->grower.stream;
    SvlNrbfLink *link = &g_array_index (links, SvlNrbfLink, i);

    link->target = svl_nrbf_find_object (&stream, link->target)->span - 1;
    if (link->target == SVL_NO_NODE)
      g_array_remove_index_fast (links, i);
  }
  g_array_sort (links, compare_links);
  g_array_append_vals (parser->data->links, links->data, links->len);
  g_array_set_size (links, 0);
}

/* What the tree does not show, such as the comparers of dictionaries, counts as the root's own. */
static gboolean
end_tree (Parser *parser)
{
  SvlBuilder *builder = parser->builder;
  SvlReadStatus status = parser->scan.walk.in.status;
  SvlText rest = svl_text_between (parser->data->end, builder->limit);

  if (svl_tree_get_n_spans (builder->tree) > 0) {
    builder->open = 0;
    builder->depth = 1;
  }
  if (status != SVL_READ_OK)
    return svl_builder_damage (builder, status == SVL_READ_SHORT ? builder->limit : rest.data,
                               *rest.data == SVL_NRBF_END
                                 ? _ ("It refers to objects that are not in it.")
                                 : _ ("What follows is not a record of a .NET stream."));
  if (rest.length > 1 && rest.length < SVL_NRBF_HEADER_LENGTH &&
      memcmp (rest.data, builder->text, rest.length) == 0)
    return svl_builder_damage (builder, builder->limit, NULL);

  if (svl_text_strip_nuls (rest).length > 0)
    svl_builder_warn (builder, _ ("Other bytes follow its end, as when a game writes over a longer "
                                  "save. They are kept as they are."));
  svl_builder_close (builder, builder->limit);
  return FALSE;
}

static gboolean
grow_next (Parser *parser)
{
  if (parser->grower.frames->len > 0)
    return svl_nrbf_grow_next (&parser->grower);

  keep_links (parser);
  if (parser->n_begun == parser->data->streams->len)
    return end_tree (parser);

  parser->grower.stream = parser->data->streams->pdata[parser->n_begun++];
  return svl_nrbf_grow_root (&parser->grower);
}

/* Neither pass goes by @stop, and each counts for half of the way. */
gboolean
svl_nrbf_parser_parse (gpointer state, const char *stop)
{
  Parser *parser = state;
  SvlBuilder *builder = parser->builder;

  if (!parser->scan.stream && !begin_stream (parser, builder->text, NULL))
    return svl_builder_disown (builder);

  for (guint i = 0; i < SLOTS_PER_STEP; i++)
    if (!(parser->is_scanned ? grow_next (parser) : scan_next (parser)))
      return FALSE;

  builder->cursor = builder->text +
                    (parser->scan.reached - builder->text + parser->grower.measured) / 2;
  return TRUE;
}

static gboolean
grow_fragment (Parser *parser, const SvlDocument *document, SvlNode parent)
{
  SvlBuilder *builder = parser->builder;
  SvlReader in = { builder->text, builder->limit };
  SvlText name = svl_nrbf_take_string (&in);
  SvlNrbfForm form = svl_nrbf_get_form (document, parent);

  if (!begin_stream (parser, in.at, svl_nrbf_get_whole_stream (document, parent)))
    return FALSE;
  while (svl_nrbf_scan_step (&parser->scan))
    continue;

  parser->grower.stream = parser->scan.stream;
  if (parser->scan.walk.in.status != SVL_READ_OK ||
      !svl_nrbf_grow_wrapper (&parser->grower,
                              form == SVL_NRBF_FORM_DICTIONARY ? form : SVL_NRBF_FORM_LIST))
    return FALSE;
  while (parser->grower.frames->len > 0)
    if (!svl_nrbf_grow_next (&parser->grower))
      return FALSE;

  keep_links (parser);
  if ((form == SVL_NRBF_FORM_OBJECT || form == SVL_NRBF_FORM_TABLE) &&
      svl_tree_get_n_spans (builder->tree) > 1)
    svl_tree_get_spans (builder->tree)[1].name = svl_names_intern (builder->tree->names, name) &
                                                 SVL_NAME_MASK;
  return svl_tree_get_n_spans (builder->tree) > 1;
}

SvlTree *
svl_nrbf_parse_fragment (const SvlDocument *document,
                         SvlNode parent,
                         SvlText stored,
                         guint32 tag,
                         GError **error)
{
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  const SvlSpan *top = &(SvlSpan){ .start = G_MAXUINT32 };
  Parser *parser;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_builder_init (&builder, &svl_nrbf_format, &content, error))
    return NULL;

  parser = svl_nrbf_parser_new (&builder);
  if (grow_fragment (parser, document, parent))
    top = &svl_tree_get_spans (builder.tree)[1];
  svl_nrbf_parser_free (parser);
  return svl_builder_finish_fragment (&builder, top->start, top->end - top->start, error);
}
