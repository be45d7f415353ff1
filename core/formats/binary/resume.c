#include "formats/binary/resume.h"

#include "base/limits.h"

void
svl_resume_point_write (GString *out,
                        const SvlDictionary *dictionary,
                        SvlText body,
                        const GArray *cursors)
{
  for (guint i = 0; i < cursors->len; i++) {
    const SvlCursor *cursor = &g_array_index (cursors, SvlCursor, i);

    svl_wire_append_varint (out, (guint64) (cursor->shape - dictionary->shapes));
    svl_wire_append_varint (out, (guint64) (cursor->next - cursor->shape->first));
    svl_wire_append_varint (out, cursor->left);
    svl_wire_append_varint (out, (guint64) (cursor->end - body.data));
  }
}

static gboolean
read_cursor (const char **at, const SvlDictionary *dictionary, SvlText body, SvlCursor *cursor)
{
  guint64 shape = svl_wire_take_varint (at);
  guint64 n_begun = svl_wire_take_varint (at);
  guint64 left = svl_wire_take_varint (at);
  guint64 end = svl_wire_take_varint (at);

  if (shape >= dictionary->n_shapes || end > body.length || left > end)
    return FALSE;

  cursor->shape = &dictionary->shapes[shape];
  if (n_begun > (guint64) (cursor->shape->end - cursor->shape->first))
    return FALSE;

  cursor->next = cursor->shape->first + n_begun;
  cursor->left = left;
  cursor->end = body.data + end;
  return left == 0 || (n_begun > 0 && svl_cursor_get_field (cursor)->is_run);
}

gboolean
svl_resume_point_read (SvlText point,
                       const SvlDictionary *dictionary,
                       SvlText body,
                       const char *start,
                       GArray *cursors)
{
  const char *at = point.data;
  const char *end = point.data + point.length;

  g_array_set_size (cursors, 0);
  while (at < end && cursors->len <= SVL_MAX_DEPTH) {
    SvlCursor cursor = { .at = start };

    if (!read_cursor (&at, dictionary, body, &cursor) || cursor.end < start)
      return FALSE;

    if (cursors->len > 0) {
      SvlCursor *parent = &g_array_index (cursors, SvlCursor, cursors->len - 1);

      if (parent->next == parent->shape->first || cursor.end > parent->end)
        return FALSE;
      parent->at = cursor.end;
    } else if (cursor.shape != dictionary->top || cursor.end != body.data + body.length) {
      return FALSE;
    }
    g_array_append_val (cursors, cursor);
  }
  return at == end && cursors->len > 0;
}
