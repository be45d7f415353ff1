/* Finds the exact place of each tag and attribute, which libxml2 cannot tell, and makes the copy of
 * the text that libxml2 is fed.
 *
 * That copy is the markup alone. It leaves out runs of text, which have nothing to check and make
 * the push parser quadratic when they are long, and masks what games write but libxml2 refuses:
 * control characters, names that start with a digit, and repeated attributes. */

#pragma once

#include "formats/xml/xml.h"

typedef struct {
  const char *start;
  const char *value;
  const char *end;
  SvlName name;
  gboolean escaped;
} SvlXmlAttribute;

/* An element without an end tag gets one that is empty. */
typedef struct {
  const char *start;
  const char *end;
  SvlName name; /* SVL_NO_NAME in an end tag. */
  guint n_attributes;
  SvlText text;     /* From the first to the last of what is not blank before it. */
  gboolean escaped; /* Whether anything between the tag before and this one needs decoding. */
} SvlXmlTag;

/* A value too long to scan in one step. Its parser stops, and comes back to it from the start of
 * its tag or member. */
typedef struct {
  const char *start;
  const char *reached;
  gboolean escaped;
} SvlLongRun;

typedef struct {
  SvlBuilder *builder;

  /* What it has found, for the parser to take out. */
  SvlBuffer tags;
  SvlBuffer attributes;
  SvlBuffer markup;

  /* Where it stopped short, if it did, and why. */
  const char *failed_at;
  const char *cause;

  /* Those in the tag at the cursor and in the text before it. */
  SvlLongRun runs[8];
  guint n_runs;
  gboolean is_paused;

  guint depth;
  gboolean seen_root;
  guint32 n_start_tags;
  GArray *last_use; /* By name: the number of the last start tag with such an attribute. */
} SvlXmlScanner;

void svl_xml_scanner_init (SvlXmlScanner *scanner, SvlBuilder *builder);
void svl_xml_scanner_clear (SvlXmlScanner *scanner);

/* Scans whole tags, from the builder's cursor to about @stop. Returns FALSE once it has come to the
 * end, to text that it cannot scan, or to a limit. */
gboolean svl_xml_scanner_scan (SvlXmlScanner *scanner, const char *stop);
