/* The scanner that the text formats share. It needs no bounds, since each scan stops at a control
 * character, and both a builder's text and a sample end in a NUL. */

#pragma once

#include "formats/builder.h"
#include "formats/name-cache.h"

typedef enum {
  SVL_CHAR_CONTROL = 1 << 0, /* But for the two classes below. */
  SVL_CHAR_BLANK = 1 << 1,
  SVL_CHAR_BREAK = 1 << 2,
  SVL_CHAR_BRACE = 1 << 3,
  SVL_CHAR_EQUALS = 1 << 4,
  SVL_CHAR_ANGLE = 1 << 5,
  SVL_CHAR_QUOTE = 1 << 6,
  SVL_CHAR_APOSTROPHE = 1 << 7,
  SVL_CHAR_BACKSLASH = 1 << 8,
  SVL_CHAR_SLASH = 1 << 9,
  SVL_CHAR_HASH = 1 << 10,

  SVL_CHAR_SPACE = SVL_CHAR_BLANK | SVL_CHAR_BREAK,
} SvlCharClass;

extern const guint16 svl_char_classes[256];

static inline gboolean
svl_char_is (char c, guint classes)
{
  return (svl_char_classes[(guchar) c] & classes) != 0;
}

/* The next character that is in one of @classes, or is a control character. */
static inline const char *
svl_scan_to (const char *p, guint classes)
{
  while (!svl_char_is (*p, classes | SVL_CHAR_CONTROL))
    p++;
  return p;
}

static inline const char *
svl_scan_past (const char *p, guint classes)
{
  while (svl_char_is (*p, classes))
    p++;
  return p;
}

/* Where the text from @start to @end ends without its white space. */
static inline const char *
svl_scan_back (const char *start, const char *end)
{
  while (end > start && svl_char_is (end[-1], SVL_CHAR_SPACE))
    end--;
  return end;
}

/* Records damage as svl_builder_damage() does. Returns NULL. */
static inline const char *
svl_scan_fail (SvlBuilder *builder, const char *at, const char *cause)
{
  svl_builder_damage (builder, at, cause);
  return NULL;
}

/* The same for a control character, or the end, where the text has to go on. */
const char *svl_scan_fail_at_control (SvlBuilder *builder, const char *at);

/* Past the string whose quote is at @p, in which a backslash takes the next character with it. A
 * line break may only be within it if @is_multiline. Sets @escaped at a backslash or a control
 * character. Returns NULL after recording damage. */
const char *svl_scan_string (SvlBuilder *builder,
                             const char *p,
                             gboolean is_multiline,
                             gboolean *escaped);

/* All the state that a simple parser has. */
typedef struct {
  SvlBuilder *builder;
  SvlNameCache names;
} SvlScanner;

/* For SvlFormat.begin. g_free() ends it. */
gpointer svl_scanner_new (SvlBuilder *builder);

/* The name from @start to @end in the builder's text, which has no NUL in it. */
static inline SvlName
svl_scanner_intern (SvlScanner *scanner, const char *start, const char *end)
{
  return svl_name_cache_intern (&scanner->names, scanner->builder->tree->names,
                                svl_text_between (start, end));
}

#define SVL_SAMPLE_LENGTH (16 * 1024 - 1)

/* The start of a file for a probe to scan, from its first word up to any control character. */
typedef struct {
  char text[SVL_SAMPLE_LENGTH + SVL_CHUNK_SIZE]; /* It is padded as a builder's text is. */
} SvlProbeSample;

/* Returns the text, which ends with a whole line unless the file does not. */
const char *svl_sample_take (SvlProbeSample *sample, SvlText content);

/* Sets @line to the next line that is not blank, without the white space around it, and moves @p
 * past it. Returns FALSE at the end. */
gboolean svl_sample_next_line (const char **p, SvlText *line);

static inline gboolean
svl_text_ends_in (SvlText text, const char *characters)
{
  return text.length > 0 && text.data[text.length - 1] &&
         strchr (characters, text.data[text.length - 1]);
}

static inline gboolean
svl_text_has_any (SvlText text, const char *characters)
{
  while (*characters && !memchr (text.data, *characters, text.length))
    characters++;
  return *characters != '\0';
}
