#include "formats/builder.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/text-file.h"

/* Only a first guess, which costs nothing until it is used. */
#define BYTES_PER_SPAN 12

/* No game writes this many NULs into its text; a file system that lost a block does. */
#define SHORTEST_GAP 8

#define LONGEST_HEADER_LINE 1024

static gboolean
is_binary (const SvlBuilder *builder)
{
  return (builder->tree->format->flags & SVL_FORMAT_BINARY) != 0;
}

gboolean
svl_builder_init (SvlBuilder *builder, const SvlFormat *format, SvlBuffer *content, GError **error)
{
  SvlTree *tree = g_new0 (SvlTree, 1);

  tree->format = format;
  tree->text = *content;
  tree->spans.wants_huge_pages = tree->tags.wants_huge_pages = content->wants_huge_pages;
  tree->names = svl_names_new ();
  *content = (SvlBuffer){ 0 };
  *builder = (SvlBuilder){ .tree = tree, .open = SVL_NO_NODE };
  if (!svl_buffer_reserve (&tree->text, SVL_BUILDER_PADDING, error))
    return FALSE;

  memset (tree->text.data + tree->text.length, 0, SVL_BUILDER_PADDING + 1);
  svl_buffer_reserve (&tree->spans, tree->text.length / BYTES_PER_SPAN * sizeof (SvlSpan), NULL);
  builder->cursor = builder->text = tree->text.data;
  builder->limit = builder->text +
                   (is_binary (builder)
                      ? tree->text.length
                      : svl_text_strip_nuls (svl_buffer_get_text (&tree->text)).length);
  return TRUE;
}

void
svl_builder_clear (SvlBuilder *builder)
{
  g_clear_pointer (&builder->tree, svl_tree_free);
  g_clear_pointer (&builder->warnings, g_ptr_array_unref);
  g_clear_error (&builder->error);
}

SvlText
svl_text_skip_preamble (SvlText text)
{
  gsize mark = svl_text_has_prefix (text, SVL_UTF8_BOM) ? strlen (SVL_UTF8_BOM) : 0;

  return svl_text_strip_start ((SvlText){ text.data + mark, text.length - mark });
}

const char *
svl_find_root (SvlText text, gboolean (*starts_here) (SvlText text))
{
  const char *end = text.data + text.length;
  const char *p;

  text = svl_text_skip_preamble (text);
  if (starts_here (text))
    return text.data;

  /* A header line does not open anything. */
  if (text.length == 0 || text.data[0] == '<' || text.data[0] == '{')
    return NULL;

  for (p = text.data;
       p < end && p - text.data < LONGEST_HEADER_LINE && ((guchar) *p >= ' ' || *p == '\t');)
    p++;
  if (p == end || (*p != '\n' && *p != '\r') || (p > text.data && p[-1] == '{'))
    return NULL;

  text = svl_text_strip_start (svl_text_between (p, end));
  return starts_here (text) ? text.data : NULL;
}

void
svl_builder_warn (SvlBuilder *builder, const char *sentence)
{
  if (!builder->warnings)
    builder->warnings = g_ptr_array_new_with_free_func (g_free);
  if (!g_ptr_array_find_with_equal_func (builder->warnings, sentence, g_str_equal, NULL))
    g_ptr_array_add (builder->warnings, g_strdup (sentence));
}

gboolean
svl_builder_disown (SvlBuilder *builder)
{
  g_clear_error (&builder->error);
  /* Translators: a format, such as JSON. */
  return svl_fail (&builder->error, SVL_ERROR_UNKNOWN_FORMAT, _ ("It does not read as %s"),
                   _ (builder->tree->format->title));
}

gboolean
svl_builder_refuse (SvlBuilder *builder, const char *sentence)
{
  g_clear_error (&builder->error);
  return svl_fail (&builder->error, SVL_ERROR_REFUSED, "%s", sentence);
}

guint32
svl_builder_intern_type (SvlBuilder *builder, SvlText name)
{
  if (!builder->tree->types)
    builder->tree->types = svl_names_new ();
  return svl_names_intern (builder->tree->types, name);
}

gboolean
svl_builder_make_room_for_tag (SvlBuilder *builder)
{
  SvlBuffer *tags = &builder->tree->tags;
  gsize missing = svl_tree_get_n_spans (builder->tree) * sizeof (guint32) - tags->length;

  if (!svl_buffer_reserve (tags, missing, &builder->error))
    return FALSE;

  memset (tags->data + tags->length, 0, missing);
  return TRUE;
}

gboolean
svl_builder_make_room (SvlBuilder *builder, SvlName name)
{
  if (name > SVL_NAME_MASK)
    return svl_fail (&builder->error, SVL_ERROR_LIMIT,
                     _ ("It has more different names than the limit of %u"), SVL_NAME_MASK);
  return svl_buffer_reserve (&builder->tree->spans, sizeof (SvlSpan), &builder->error);
}

gboolean
svl_builder_fail_depth (SvlBuilder *builder)
{
  return svl_fail (&builder->error, SVL_ERROR_LIMIT,
                   _ ("It is nested deeper than the limit of %u levels"), SVL_MAX_DEPTH);
}

gboolean
svl_builder_is_gap (const SvlBuilder *builder, const char *at)
{
  static const char zeros[SHORTEST_GAP];

  return at >= builder->limit ||
         (builder->limit - at > SHORTEST_GAP && memcmp (at, zeros, SHORTEST_GAP) == 0);
}

/* Whether the damage at @at is no more than what a cut or a lost block leaves. */
static gboolean
is_missing (const SvlBuilder *builder, const char *at)
{
  if (!is_binary (builder))
    return svl_builder_is_gap (builder, at);

  /* Zeros are usual in binary, unless they are all that is left. */
  return at == builder->limit ||
         (builder->limit - at >= SHORTEST_GAP &&
          svl_text_strip_nuls (svl_text_between (at, builder->limit)).length == 0);
}

gboolean
svl_builder_damage (SvlBuilder *builder, const char *at, const char *cause)
{
  SvlTree *tree = builder->tree;
  SvlDamageKind kind = SVL_DAMAGE_MALFORMED;

  at = MIN (at, builder->limit);
  if (is_missing (builder, at)) {
    kind = at == builder->text + tree->text.length ? SVL_DAMAGE_TRUNCATED : SVL_DAMAGE_ZERO_FILLED;
    cause = NULL;
  }

  g_clear_pointer (&tree->damage, svl_damage_free);
  tree->damage = svl_damage_new (kind, svl_builder_offset (builder, at), builder->open, cause);
  while (builder->open != SVL_NO_NODE)
    svl_builder_close (builder, at)->torn = TRUE;
  return FALSE;
}

static gboolean
check_fragment (const SvlTree *tree, gsize start, gsize length, GError **error)
{
  const SvlSpan *spans = svl_tree_get_spans (tree);

  if (tree->damage && tree->damage->cause && tree->damage->offset < start + length)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text is not well-formed. %s"),
                     tree->damage->cause);
  if (tree->damage)
    return svl_fail (
      error, SVL_ERROR_MALFORMED,
      _ ("The text is not well-formed. Something in it is left open or unfinished."));
  if (svl_tree_get_n_spans (tree) < 2 || spans[1].start != start || spans[1].end != start + length)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text must be exactly one node"));
  return TRUE;
}

SvlTree *
svl_builder_finish_fragment (SvlBuilder *builder, gsize start, gsize length, GError **error)
{
  if (builder->error) {
    g_propagate_error (error, g_steal_pointer (&builder->error));
    return NULL;
  }
  return check_fragment (builder->tree, start, length, error) ? g_steal_pointer (&builder->tree)
                                                              : NULL;
}

SvlTree *
svl_parse_fragment (const SvlFormat *format,
                    SvlText before,
                    SvlText stored,
                    SvlText after,
                    GError **error)
{
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  gpointer state;

  if (!svl_buffer_append (&content, before, error) ||
      !svl_buffer_append (&content, stored, error) || !svl_buffer_append (&content, after, error) ||
      !svl_builder_init (&builder, format, &content, error))
    return NULL;

  builder.tree->is_fragment = TRUE;
  state = format->begin (&builder);
  while (format->parse (state, builder.limit + 1))
    continue;
  format->end (state);
  return svl_builder_finish_fragment (&builder, before.length, stored.length, error);
}
