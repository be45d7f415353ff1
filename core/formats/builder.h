/* What the XML and JSON parsers share: their place in the text, and the tree that they grow. */

#pragma once

#include "base/progress.h"
#include "document/syntax.h"

typedef struct {
  SvlTree *tree;
  const char *text;
  const char *limit;  /* Where the text ends, before any NUL padding. There is a NUL here. */
  const char *cursor; /* How far the parser has come. */
  guint32 open;       /* The innermost open span, or SVL_NO_NODE. */
  guint depth;
  GError *error; /* Set when a limit is hit. */
} SvlBuilder;

/* How to parse one syntax. */
typedef struct {
  const SvlSyntax *syntax;
  gboolean (*detect) (SvlText text);
  gpointer (*begin) (SvlBuilder *builder);
  /* Parses to about @stop. Returns FALSE once it has come to the end, damage or a limit. */
  gboolean (*parse) (gpointer state, const char *stop);
  void (*end) (gpointer state);
} SvlGrammar;

extern const SvlGrammar svl_json_grammar;
extern const SvlGrammar svl_xml_grammar;

/* Takes the content of @text, to parse it from the offset @start. */
gboolean svl_builder_init (SvlBuilder *builder, SvlBuffer *text, gsize start, GError **error);
void svl_builder_clear (SvlBuilder *builder);

/* Parses @source as the only child of the node that @before and @after make around it. */
SvlTree *svl_grammar_parse_fragment (const SvlGrammar *grammar,
                                     const char *before,
                                     SvlText source,
                                     const char *after,
                                     GError **error);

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

/* Adds a span that holds the next ones until it is closed. */
static inline gboolean
svl_builder_open (SvlBuilder *builder,
                  SvlNodeKind kind,
                  SvlName name,
                  const char *start,
                  const char *content)
{
  SvlSpan *span = svl_builder_add (builder, kind, name, start, content, content);

  if (!span)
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

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlBuilder, svl_builder_clear)
