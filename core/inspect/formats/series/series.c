#include "inspect/formats/series/series.h"

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "base/error.h"
#include "formats/json/json.h"
#include "formats/xml/xml.h"

/* What games put between their records, up to ASCII's own separators. */
#define MARKS "|@,;~#^*-=\x1C\x1D\x1E\x1F"

const SvlFormat *
svl_find_series_format (const SvlDocument *damaged)
{
  const SvlTree *tree = damaged->origin->base;
  gboolean is_followed = tree->damage->node == SVL_NO_NODE;

  if (tree->format == &svl_json_format &&
      (is_followed || svl_text_is_json_lines (svl_buffer_get_text (&tree->text))))
    return &svl_json_series_format;
  return tree->format == &svl_xml_format && is_followed ? &svl_xml_series_format : NULL;
}

SvlMatch
svl_series_probe (SvlText content)
{
  return SVL_MATCH_NO;
}

static gboolean
has_two_whole_documents (const SvlTree *tree)
{
  const SvlSpan *spans = svl_tree_get_spans (tree);
  guint32 n_spans = svl_tree_get_n_spans (tree);

  return n_spans > 1 && spans[1].after < n_spans && !spans[spans[1].after].torn;
}

/* After a single document, marks are more likely what is left of a longer save. */
static gboolean
ends_with_marks (const SvlTree *tree)
{
  SvlText rest = svl_bytes_from (svl_buffer_get_text (&tree->text), svl_tree_get_spans (tree)->end);

  return svl_text_strip (svl_text_strip_nuls (rest)).length > 0;
}

/* A short save that was written over a longer one is followed by the end of that, which may start
 * with whole records but then closes what it never opened. */
gboolean
svl_series_judge_damage (SvlBuilder *builder)
{
  const SvlDamage *damage = builder->tree->damage;

  if (!damage || damage->kind != SVL_DAMAGE_MALFORMED ||
      svl_text_is_json_lines (svl_buffer_get_text (&builder->tree->text)))
    return FALSE;
  if (!has_two_whole_documents (builder->tree) ||
      (damage->node == 0 && strchr ("]}<", builder->text[damage->offset])))
    svl_builder_disown (builder);
  return FALSE;
}

gboolean
svl_series_advance (SvlBuilder *builder, const char *openers)
{
  const char *p = builder->cursor;

  while (*p && (svl_is_space (*p) || strchr (MARKS, *p)))
    p++;

  if (*p && strchr (openers, *p)) {
    builder->cursor = p;
    return TRUE;
  }
  if (p < builder->limit) {
    svl_builder_damage (builder, p, _ ("More text follows the end of the save."));
    return svl_series_judge_damage (builder);
  }

  svl_builder_close (builder, builder->cursor);
  return ends_with_marks (builder->tree) && !has_two_whole_documents (builder->tree) &&
         svl_builder_disown (builder);
}

gboolean
svl_series_check_operation (const SvlDocument *document,
                            SvlNode node,
                            SvlOperation operation,
                            GError **error)
{
  guint32 fewest = ends_with_marks (document->origin->base) ? 2 : 1;

  if (node == 0 && operation == SVL_OPERATION_REPLACE)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The documents can only be rewritten one by one"));
  return operation != SVL_OPERATION_REMOVE || svl_node_get_parent (document, node) != 0 ||
         svl_node_get_n_children (document, 0) > fewest ||
         svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("Without it, the file would no longer read as a list of documents"));
}

gboolean
svl_series_is_root (SvlPlace body)
{
  return !body.tree->is_fragment && body.span->parent == SVL_NO_NODE;
}

/* What stood between the first two. */
static SvlText
get_usual_gap (SvlPlace root)
{
  const SvlSpan *first = root.span + 1;

  return first->after < root.span->after
           ? svl_place_get_text (root, first->end, root.span[first->after].start)
           : svl_text ("\n");
}

void
svl_series_make_lead (const SvlDocument *document, SvlNode root, GString *out)
{
  svl_append_text (out, get_usual_gap (svl_node_get_body (document, root)));
}

void
svl_series_lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  guint32 cursor = patch->body.span->start;
  gboolean is_first = TRUE;

  SVL_FOREACH_LINK (child, document, patch) {
    gboolean was_first = child == svl_place_get_first_child (patch->body);
    SvlText lead = svl_node_step_lead (document, child, &cursor);

    if (svl_node_is_removed (document, child))
      continue;
    if (!is_first)
      svl_pieces_add_text (pieces, was_first ? get_usual_gap (patch->body) : lead);
    svl_pieces_add_node (pieces, document, child);
    is_first = FALSE;
  }
}
