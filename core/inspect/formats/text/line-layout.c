#include "inspect/formats/text/line-layout.h"

#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/scanner.h"

const char *
svl_line_skip_rest (const char *p, const char *end, const char *marks)
{
  const char *past = p;

  while (past < end && svl_char_is (*past, SVL_CHAR_BLANK))
    past++;
  if (past < end && *past && strchr (marks, *past) && (*past != '/' || past[1] == '/'))
    while (past < end && !svl_char_is (*past, SVL_CHAR_BREAK))
      past++;
  return past == end || svl_char_is (*past, SVL_CHAR_BREAK) ? past : p;
}

const char *
svl_line_skip_comment (const char *p, const char *end, const char *marks)
{
  return svl_scan_back (p, svl_line_skip_rest (p, end, marks));
}

SvlText
svl_line_find_indent (const SvlDocument *document, SvlNode sibling)
{
  SvlText indent = { "", 0 };

  for (guint i = 0; i < 2 && sibling != SVL_NO_NODE && indent.length == 0; i++) {
    indent = svl_lead_get_indent (svl_node_get_lead (document, sibling));
    sibling = svl_node_get_next_link (document, sibling);
  }
  return indent;
}

typedef struct {
  const SvlDocument *document;
  SvlPlace body;
  const char *marks;
  SvlPieces *pieces;
  guint32 cursor;
  SvlText opening;     /* The lead of the first child that was read, if that starts no line. */
  gboolean is_as_read; /* What was added last stood right before the cursor. */
} Layout;

static gboolean
starts_line (SvlText lead)
{
  return lead.length > 0 && svl_char_is (lead.data[0], SVL_CHAR_BREAK);
}

/* Moves the cursor past the rest of its line, and returns that. */
static SvlText
take_rest_of_line (Layout *layout)
{
  SvlText left = svl_place_get_text (layout->body, layout->cursor, layout->body.span->end);
  SvlText rest = svl_text_between (
    left.data, svl_line_skip_rest (left.data, left.data + left.length, layout->marks));

  layout->cursor += (guint32) rest.length;
  return rest;
}

static void
add_lead (Layout *layout, SvlNode child, SvlText lead, gboolean was_read)
{
  const SvlDocument *document = layout->document;
  g_autoptr (GString) made = NULL;

  if (layout->opening.data && svl_text_strip (lead).length == 0) {
    svl_pieces_add_text (layout->pieces, layout->opening);
  } else if (starts_line (lead) || (was_read && layout->is_as_read)) {
    svl_pieces_add_text (layout->pieces, lead);
  } else {
    layout->body.tree->format->make_lead (document, svl_node_get_parent (document, child), child,
                                          svl_node_get_kind (document, child),
                                          made = g_string_new (NULL));
    svl_pieces_add_copy (layout->pieces, svl_text_of_string (made));
    svl_pieces_add_text (layout->pieces, svl_text_strip_start (lead));
  }
  layout->opening.data = NULL;
}

static void
keep_comments (Layout *layout, SvlText lead)
{
  const char *end = svl_scan_back (lead.data, lead.data + lead.length);

  if (end > lead.data) {
    svl_pieces_add_text (layout->pieces, svl_text_between (lead.data, end));
    layout->opening.data = NULL;
  }
}

static gboolean
has_become_value (const SvlDocument *document, SvlNode node)
{
  return svl_node_has_value (document, node) && !svl_node_get_home (document, node).span->has_value;
}

static void
add_child (Layout *layout, SvlNode child)
{
  guint32 before = layout->cursor;
  SvlText lead = svl_node_step_lead (layout->document, child, &layout->cursor);
  gboolean was_read = layout->cursor != before;
  SvlText rest = was_read ? take_rest_of_line (layout) : svl_text ("");

  if (svl_node_is_removed (layout->document, child)) {
    keep_comments (layout, lead);
    layout->is_as_read &= !was_read;
    return;
  }

  /* A node may share its line with the next, but a value that has taken its place may not. */
  was_read &= !has_become_value (layout->document, child);
  add_lead (layout, child, lead, was_read);
  svl_pieces_add_node (layout->pieces, layout->document, child);
  svl_pieces_add_text (layout->pieces, rest);
  layout->is_as_read = was_read;
}

void
svl_lines_lay_out (const SvlDocument *document,
                   const SvlPatch *patch,
                   const char *marks,
                   const char *filler,
                   SvlPieces *pieces)
{
  SvlPlace body = patch->body;
  Layout layout = {
    document, body, marks, pieces, body.tree->format->get_children_start (body), .is_as_read = TRUE
  };
  SvlNode first = svl_place_get_first_child (body);
  SvlText tail;

  svl_pieces_add_text (pieces, svl_place_get_text (body, body.span->start, layout.cursor));
  svl_pieces_add_text (pieces, svl_text (filler));
  svl_pieces_add_text (pieces, take_rest_of_line (&layout));
  if (first != SVL_NO_NODE) {
    SvlText lead =
      svl_place_get_text (body, layout.cursor, svl_node_get_home (document, first).span->start);

    layout.opening = starts_line (lead) ? layout.opening : lead;
  }

  SVL_FOREACH_LINK (child, document, patch)
    add_child (&layout, child);

  tail = svl_place_get_text (body, layout.cursor, body.span->end);
  if (tail.length > 0 && !starts_line (tail) && !layout.is_as_read)
    svl_pieces_add_text (pieces, svl_text (svl_node_get_line_end (document, patch->first_child)));
  svl_pieces_add_text (pieces, tail);
}
