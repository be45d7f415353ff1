#include "formats/builder.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/limits.h"

/* Only a first guess, which costs nothing until it is used. */
#define BYTES_PER_SPAN 12

/* No game writes this many NULs into its text; a file system that lost a block does. */
#define SHORTEST_GAP 8

gboolean
svl_builder_init (SvlBuilder *builder, SvlBuffer *text, gsize start, GError **error)
{
  SvlTree *tree = g_new0 (SvlTree, 1);

  tree->text = *text;
  tree->names = svl_names_new ();
  *text = (SvlBuffer){ 0 };
  *builder = (SvlBuilder){ .tree = tree, .open = SVL_NO_NODE };
  if (!svl_buffer_reserve (&tree->text, 0, error))
    return FALSE;

  tree->text.data[tree->text.length] = '\0';
  svl_buffer_reserve (&tree->spans, tree->text.length / BYTES_PER_SPAN * sizeof (SvlSpan), NULL);
  builder->text = tree->text.data;
  builder->cursor = builder->text + start;
  builder->limit = builder->text + svl_text_strip_nuls (svl_buffer_get_text (&tree->text)).length;
  return TRUE;
}

void
svl_builder_clear (SvlBuilder *builder)
{
  g_clear_pointer (&builder->tree, svl_tree_free);
  g_clear_error (&builder->error);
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

gboolean
svl_builder_damage (SvlBuilder *builder, const char *at, const char *cause)
{
  SvlTree *tree = builder->tree;
  SvlDamageKind kind = SVL_DAMAGE_MALFORMED;

  at = MIN (at, builder->limit);
  if (svl_builder_is_gap (builder, at)) {
    kind = at == builder->text + tree->text.length ? SVL_DAMAGE_TRUNCATED : SVL_DAMAGE_ZERO_FILLED;
    cause = NULL;
  }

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
svl_grammar_parse_fragment (const SvlGrammar *grammar,
                            const char *before,
                            SvlText source,
                            const char *after,
                            GError **error)
{
  g_auto (SvlBuffer) text = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  gpointer state;

  if (!svl_buffer_append (&text, svl_text (before), error) ||
      !svl_buffer_append (&text, source, error) ||
      !svl_buffer_append (&text, svl_text (after), error) ||
      !svl_builder_init (&builder, &text, 0, error))
    return NULL;

  state = grammar->begin (&builder);
  while (grammar->parse (state, builder.limit + 1))
    continue;
  grammar->end (state);

  if (builder.error) {
    g_propagate_error (error, g_steal_pointer (&builder.error));
    return NULL;
  }
  return check_fragment (builder.tree, strlen (before), source.length, error)
           ? g_steal_pointer (&builder.tree)
           : NULL;
}
