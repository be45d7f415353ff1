/* What the formats' parsers share: their place in the content, and the tree that they grow. */

#pragma once

#include "base/limits.h"
#include "base/progress.h"
#include "document/format.h"

/* This many bytes may be read past the end of the content, and they are zeros. */
#define SVL_BUILDER_PADDING 32

struct _SvlBuilder {
  SvlTree *tree;
  const char *text;
  const char *limit;  /* Where it ends, in text before any NUL padding. There is a NUL here. */
  const char *cursor; /* How far the parser has come. */
  guint32 open;       /* The innermost open span, or SVL_NO_NODE. */
  guint depth;
  GPtrArray *warnings; /* May be NULL. */
  GError *error;       /* Set when a limit is hit, or the content is not in this format. */
};

/* Takes what is in @content. */
gboolean svl_builder_init (SvlBuilder *builder,
                           const SvlFormat *format,
                           SvlBuffer *content,
                           GError **error);
void svl_builder_clear (SvlBuilder *builder);

/* Where @text starts, after any byte order mark and white space. */
SvlText svl_text_skip_preamble (SvlText text);

/* The same, and after one header line too unless @starts_here; or NULL if it holds at neither. */
const char *svl_find_root (SvlText text, gboolean (*starts_here) (SvlText text));

/* Parses @stored as the only child of the root that @before and @after make around it. */
SvlTree *svl_parse_fragment (const SvlFormat *format,
                             SvlText before,
                             SvlText stored,
                             SvlText after,
                             GError **error);

/* For a format that drives its parser itself: takes the tree as a fragment if it is whole, and its
 * root's only child has the @length bytes from @start. */
SvlTree *svl_builder_finish_fragment (SvlBuilder *builder,
                                      gsize start,
                                      gsize length,
                                      GError **error);

/* Notes, once, an oddity that does no harm. @sentence is translated. */
void svl_builder_warn (SvlBuilder *builder, const char *sentence);

/* Gives up, since the content is not in this format after all. Returns FALSE. */
gboolean svl_builder_disown (SvlBuilder *builder);

/* Gives up on a relative or a variant that cannot be read, and says so. Returns FALSE. */
gboolean svl_builder_refuse (SvlBuilder *builder, const char *sentence);

/* Records damage at @at, and ends every open span as torn. @cause applies if the text is garbled
 * there, rather than cut off or filled with zeros. Returns FALSE. */
gboolean svl_builder_damage (SvlBuilder *builder, const char *at, const char *cause);

/* Whether the text ends at @at, or has lost a stretch to zeros. A lone NUL is only a character. */
gboolean svl_builder_is_gap (const SvlBuilder *builder, const char *at);

/* Sets the error for nesting that is too deep. Returns FALSE. */
gboolean svl_builder_fail_depth (SvlBuilder *builder);

static inline guint32
svl_builder_offset (const SvlBuilder *builder, const char *at)
{
  return (guint32) (at - builder->text);
}

gboolean svl_builder_make_room (SvlBuilder *builder, SvlName name);
gboolean svl_builder_make_room_for_tag (SvlBuilder *builder);

/* Adds a childless span within the open one, for the caller to finish. It may move when the next
 * is added. Returns NULL when a limit is hit. */
static inline SvlSpan *
svl_builder_add (SvlBuilder *builder,
                 SvlNodeKind kind,
                 SvlName name,
                 const char *start,
                 const char *content,
                 const char *end)
{
  SvlBuffer *spans = &builder->tree->spans;
  guint32 index = svl_tree_get_n_spans (builder->tree);
  SvlSpan *span;

  if (G_UNLIKELY (spans->capacity - spans->length <= sizeof *span || name > SVL_NAME_MASK) &&
      !svl_builder_make_room (builder, name))
    return NULL;

  span = &svl_tree_get_spans (builder->tree)[index];
  spans->length += sizeof *span;
  *span = (SvlSpan){
    .start = svl_builder_offset (builder, start),
    .end = svl_builder_offset (builder, end),
    .content = svl_builder_offset (builder, content),
    .parent = builder->open,
    .after = index + 1,
    .name = name & SVL_NAME_MASK,
    .kind = kind & 0xF,
    .has_value = TRUE,
  };
  return span;
}

/* Tags the span that was added last. Returns FALSE when a limit is hit. */
static inline gboolean
svl_builder_tag (SvlBuilder *builder, guint32 tag)
{
  SvlBuffer *tags = &builder->tree->tags;
  gsize length = svl_tree_get_n_spans (builder->tree) * sizeof tag;

  if (G_UNLIKELY (tags->length + sizeof tag != length || tags->capacity <= length) &&
      !svl_builder_make_room_for_tag (builder))
    return FALSE;

  memcpy (tags->data + length - sizeof tag, &tag, sizeof tag);
  tags->length = length;
  return TRUE;
}

/* A small id, from 1, for the name of a type, for a tag to hold. svl_names_get() on the tree's
 * `types` gives it back. */
guint32 svl_builder_intern_type (SvlBuilder *builder, SvlText name);

/* Adds a span that holds the next ones until it is closed. */
static inline gboolean
svl_builder_open (SvlBuilder *builder,
                  SvlNodeKind kind,
                  SvlName name,
                  const char *start,
                  const char *content)
{
  SvlSpan *span;

  if (G_UNLIKELY (builder->depth == SVL_MAX_DEPTH))
    return svl_builder_fail_depth (builder);
  if (!(span = svl_builder_add (builder, kind, name, start, content, content)))
    return FALSE;

  span->has_value = FALSE;
  builder->open = span->after - 1;
  builder->depth++;
  builder->tree->depth = MAX (builder->tree->depth, builder->depth);
  return TRUE;
}

static inline SvlSpan *
svl_builder_close (SvlBuilder *builder, const char *end)
{
  SvlSpan *span = &svl_tree_get_spans (builder->tree)[builder->open];

  span->end = svl_builder_offset (builder, end);
  span->after = svl_tree_get_n_spans (builder->tree);
  builder->open = span->parent;
  builder->depth--;
  return span;
}

/* A state of the tree, for a parser that tries one reading after another. */
typedef struct {
  guint32 n_spans;
  guint32 open;
  guint depth;
} SvlBuilderMark;

static inline SvlBuilderMark
svl_builder_mark (const SvlBuilder *builder)
{
  return (SvlBuilderMark){ svl_tree_get_n_spans (builder->tree), builder->open, builder->depth };
}

/* Takes back the spans that were added since @mark, whose open span is still open. */
static inline void
svl_builder_rewind (SvlBuilder *builder, SvlBuilderMark mark)
{
  SvlTree *tree = builder->tree;

  tree->spans.length = mark.n_spans * sizeof (SvlSpan);
  tree->tags.length = MIN (tree->tags.length, mark.n_spans * sizeof (guint32));
  builder->open = mark.open;
  builder->depth = mark.depth;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlBuilder, svl_builder_clear)
