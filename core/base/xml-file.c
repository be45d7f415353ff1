#include "base/xml-file.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

#include "base/error.h"

#define OPTIONS (XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_BIG_LINES)

/* What libxml2 hands to a structured error callback. */
#if LIBXML_VERSION >= 21200
typedef const xmlError Problem;
#else
typedef xmlError Problem;
#endif

typedef struct {
  char *message;
  guint line;
} Failure;

static void
keep_first_failure (void *data, Problem *problem)
{
  Failure *failure = ((xmlParserCtxt *) data)->_private;

  if (problem->level == XML_ERR_FATAL && problem->message && !failure->message) {
    failure->message = g_strchomp (g_utf8_make_valid (problem->message, -1));
    failure->line = (guint) MAX (problem->line, 1);
  }
}

static void
refuse_entity (void *data,
               const xmlChar *name,
               int type,
               const xmlChar *public_id,
               const xmlChar *system_id,
               xmlChar *content)
{
  Failure *failure = ((xmlParserCtxt *) data)->_private;

  if (!failure->message)
    failure->message = g_strdup (_ ("Entity declarations are not allowed"));
  xmlStopParser (data);
}

/* Without @makes_tree it only finds fault. */
static xmlDoc *
run_parser (SvlText text, gboolean makes_tree, Failure *failure)
{
  xmlParserCtxt *context;
  xmlDoc *document;

  xmlInitParser ();
  context = xmlNewParserCtxt ();
  context->_private = failure;
  if (!makes_tree)
    *context->sax = (xmlSAXHandler){ .initialized = XML_SAX2_MAGIC };
  context->sax->serror = keep_first_failure;
  context->sax->entityDecl = refuse_entity;

  /* The limits that XML_PARSE_HUGE lifts guard against entities and against a tree too deep. */
  document = xmlCtxtReadMemory (context, text.data, (int) MIN (text.length, G_MAXINT), NULL,
                                "UTF-8", makes_tree ? OPTIONS : OPTIONS | XML_PARSE_HUGE);
  xmlFreeParserCtxt (context);
  return document;
}

char *
svl_xml_dup_fault (SvlText text)
{
  Failure failure = { 0 };
  G_GNUC_UNUSED g_autoptr (xmlDoc) nothing = run_parser (text, FALSE, &failure);

  return failure.message;
}

xmlDoc *
svl_xml_parse (const char *text, const char *name, GError **error)
{
  g_autoptr (xmlDoc) document = NULL;
  Failure failure = { 0 };
  gsize blank = strspn (text, " \t\n");
  g_autofree char *moved = NULL;

  /* Blank lines before the declaration are harmless. Moving them into it keeps line numbers. */
  if (blank > 0 && g_str_has_prefix (text + blank, "<?xml "))
    text = moved =
      g_strdup_printf ("<?xml%.*s%s", (int) blank, text, text + blank + strlen ("<?xml"));

  document = run_parser (svl_text (text), TRUE, &failure);
  if (document && !failure.message)
    return g_steal_pointer (&document);

  svl_fail (error, SVL_ERROR_MALFORMED, "%s",
            !text[blank]      ? _ ("The file is empty")
            : failure.message ? failure.message
                              : _ ("This is not XML"));
  svl_prefix_place (error, name, failure.line);
  g_free (failure.message);
  return NULL;
}

gboolean
svl_xml_is (const xmlNode *element, const char *name)
{
  return element->type == XML_ELEMENT_NODE && g_str_equal (element->name, name);
}

guint
svl_xml_get_line (const xmlNode *element)
{
  return (guint) MAX (xmlGetLineNo (element), 0);
}

char *
svl_xml_dup_attribute (const xmlNode *element, const char *name)
{
  xmlChar *value = xmlGetProp (element, (const xmlChar *) name);
  char *copy = g_strdup ((const char *) value);

  xmlFree (value);
  return copy;
}
