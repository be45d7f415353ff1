/* The parser lets a few faults pass unremarked, so libxml2 judges what is to go into a save. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/xml-file.h"
#include "formats/xml/xml.h"

/* libxml2 2.9 compares each attribute with all before it. The parser has found any that repeat. */
#define MOST_ATTRIBUTES 256

/* Judges a copy of @fragment in which a tag with very many attributes is split into several. */
static char *
dup_fragment_fault (const SvlTree *fragment)
{
  const SvlSpan *spans = svl_tree_get_spans (fragment);
  SvlPlace place = { fragment };
  g_autoptr (GString) copy = g_string_sized_new (fragment->text.length);
  guint32 copied = 0;

  for (guint32 i = 1; i < svl_tree_get_n_spans (fragment); i++) {
    const SvlSpan *element = &spans[spans[i].parent];

    if (spans[i].kind != SVL_NODE_ATTRIBUTE || (i - spans[i].parent) % MOST_ATTRIBUTES != 0)
      continue;
    svl_append_text (copy, svl_place_get_text (place, copied, spans[i].start));
    g_string_append (copy, "/>");
    svl_append_text (copy, svl_place_get_text (place, element->start, element[1].start));
    copied = spans[i].start;
  }
  svl_append_text (copy, svl_place_get_text (place, copied, (guint32) fragment->text.length));
  return svl_xml_dup_fault (svl_text_of_string (copy));
}

static gboolean
was_read_with_fault (SvlPlace place)
{
  const SvlTree *whole = svl_tree_get_whole (place.tree);
  const SvlSpan *root = svl_tree_get_spans (whole) + (whole->mount ? whole->mount->root : 0);
  g_autofree char *fault =
    svl_xml_dup_fault (svl_place_get_text ((SvlPlace){ whole }, root->start, root->end));

  return fault != NULL;
}

gboolean
svl_xml_judge (const SvlTree *fragment, SvlPlace place, GError **error)
{
  g_autofree char *fault = NULL;

  if (!(fragment->oddities & ~(guint) SVL_ODDITY_UNDECLARED_PREFIX))
    fault = dup_fragment_fault (fragment);
  return !fault || was_read_with_fault (place) ||
         svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text is not well-formed. %s"), fault);
}
