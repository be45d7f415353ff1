#include "formats/parser.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text-file.h"
#include "formats/builder.h"

#define LONGEST_HEADER_LINE 1024

struct _SvlParser {
  SvlBuilder builder;
  const SvlGrammar *grammar;
  gpointer state;
  const char *charset;
};

static const SvlGrammar *
detect_here (SvlText *text)
{
  static const SvlGrammar *const grammars[] = { &svl_xml_grammar, &svl_json_grammar };

  *text = svl_text_strip_start (*text);
  for (guint i = 0; i < G_N_ELEMENTS (grammars); i++)
    if (grammars[i]->detect (*text))
      return grammars[i];
  return NULL;
}

/* Moves @text on to where its XML or JSON starts. */
static const SvlGrammar *
detect (SvlText *text)
{
  const char *end = text->data + text->length;
  const SvlGrammar *grammar;
  const char *p;

  if (svl_text_has_prefix (*text, SVL_UTF8_BOM))
    *text = svl_text_between (text->data + strlen (SVL_UTF8_BOM), end);
  if ((grammar = detect_here (text)))
    return grammar;

  for (p = text->data;
       p < end && p - text->data < LONGEST_HEADER_LINE && ((guchar) *p >= ' ' || *p == '\t');)
    p++;
  if (p == end || (*p != '\n' && *p != '\r'))
    return NULL;

  *text = svl_text_between (p, end);
  return detect_here (text);
}

gboolean
svl_looks_parsable (SvlText text)
{
  return detect (&text) != NULL;
}

static gboolean
fail_unknown (GError **error)
{
  return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT, _ ("It is neither XML nor JSON"));
}

SvlParser *
svl_parser_new (SvlBuffer *text, const char *charset, GError **error)
{
  g_autoptr (SvlParser) parser = g_new0 (SvlParser, 1);
  SvlText start = svl_buffer_get_text (text);

  parser->charset = charset;
  parser->grammar = detect (&start);
  if (!parser->grammar) {
    svl_buffer_clear (text);
    fail_unknown (error);
    return NULL;
  }

  if (!svl_builder_init (&parser->builder, text, (gsize) (start.data - text->data), error))
    return NULL;

  parser->state = parser->grammar->begin (&parser->builder);
  return g_steal_pointer (&parser);
}

void
svl_parser_free (SvlParser *parser)
{
  if (parser->state)
    parser->grammar->end (parser->state);
  svl_builder_clear (&parser->builder);
  g_free (parser);
}

/* With nothing to show, a refusal tells more than an empty document would. */
static gboolean
check_not_empty (const SvlTree *tree, GError **error)
{
  const SvlDamage *damage = tree->damage;
  guint32 n_spans = svl_tree_get_n_spans (tree);

  if (n_spans == 0 && damage->kind != SVL_DAMAGE_MALFORMED)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("It ends before the first tag is whole, so there is nothing to read"));
  if (n_spans == 0 || (n_spans == 1 && damage && damage->kind == SVL_DAMAGE_MALFORMED &&
                       svl_tree_get_spans (tree)->kind != SVL_NODE_ELEMENT && damage->node == 0))
    return fail_unknown (error);
  return TRUE;
}

SvlStep
svl_parser_step (SvlParser *parser, GError **error)
{
  SvlBuilder *builder = &parser->builder;
  gsize left = (gsize) (builder->limit - builder->cursor);

  if (parser->grammar->parse (parser->state, builder->cursor + MIN (left + 1, SVL_STEP_BYTES)))
    return SVL_STEP_MORE;

  builder->cursor = builder->limit;
  if (builder->error) {
    g_propagate_error (error, g_steal_pointer (&builder->error));
    return SVL_STEP_FAILED;
  }
  return check_not_empty (builder->tree, error) ? SVL_STEP_DONE : SVL_STEP_FAILED;
}

double
svl_parser_get_fraction (const SvlParser *parser)
{
  const SvlBuilder *builder = &parser->builder;

  return (double) (builder->cursor - builder->text) / (double) (builder->limit - builder->text);
}

SvlDocument *
svl_parser_finish (SvlParser *parser, GPtrArray *warnings)
{
  SvlTree *tree = g_steal_pointer (&parser->builder.tree);

  if (!tree->damage && parser->builder.limit < tree->text.data + tree->text.length)
    tree->oddities |= SVL_ODDITY_NUL_PADDING;

  for (guint left = tree->oddities; warnings && left != 0; left &= left - 1)
    g_ptr_array_add (warnings, g_strdup (svl_oddities_describe (left)));
  return svl_document_new (parser->grammar->syntax, tree, parser->charset);
}

SvlDocument *
svl_parse (SvlText text, GError **error)
{
  g_auto (SvlBuffer) copy = { 0 };
  g_autoptr (SvlParser) parser =
    svl_buffer_append (&copy, text, error) ? svl_parser_new (&copy, NULL, error) : NULL;
  SvlStep step = parser ? SVL_STEP_MORE : SVL_STEP_FAILED;

  while (step == SVL_STEP_MORE)
    step = svl_parser_step (parser, error);
  return step == SVL_STEP_DONE ? svl_parser_finish (parser, NULL) : NULL;
}
