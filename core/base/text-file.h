/* Small text files that people write or export: worlds, tables, routes, rules, listfiles. Saves do
 * not come this way, because their bytes have to be kept. */

#pragma once

#include "base/text.h"

/* Decodes UTF-8, UTF-16 or else Windows-1252. The result is UTF-8 without a byte order mark, and
 * its lines end in LF. Fails on what is not text. */
char *svl_text_file_decode (SvlText content, GError **error);

/* Reads and decodes a file. Errors name it. */
char *svl_text_file_read (const char *path, GError **error);

/* "UTF-16LE" or "UTF-16BE" if @content starts like that, with or without a mark; or else NULL. */
const char *svl_detect_utf16 (SvlText content);

/* The five bytes that Windows-1252 leaves out stand for themselves, as they do on Windows. */
gunichar svl_windows_1252_to_unichar (guchar byte);

#define SVL_UTF8_BOM "\xEF\xBB\xBF"
