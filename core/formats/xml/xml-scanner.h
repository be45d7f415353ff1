/* The parts of XML that make no node: references, comments, CDATA, instructions and the DOCTYPE.
 *
 * The scanning functions return where their token ends, or NULL if reading has to stop. None needs
 * a bounds check, because the NUL at the builder's limit stops them all. */

#pragma once

#include "formats/xml/xml.h"

typedef struct {
  SvlBuilder *builder;

  /* Where the text is broken, and why. Both are NULL after a limit, which is the builder's error.
   */
  const char *failed_at;
  const char *cause;
} SvlXmlScanner;

/* Returns NULL. */
const char *svl_xml_scanner_fail (SvlXmlScanner *scanner, const char *at, const char *cause);

/* The same for a tag or a declaration that is broken in no way that has words of its own. */
const char *svl_xml_scanner_fail_tag (SvlXmlScanner *scanner, const char *at);

/* An ampersand with its reference, a control character or a ">", in text or in a value. Sets
 * @escaped if it does not stand for itself. */
const char *svl_xml_scan_special (SvlXmlScanner *scanner, const char *p, gboolean *escaped);

/* What starts with "<!" or "<?". */
const char *svl_xml_scan_aside (SvlXmlScanner *scanner, const char *p);
