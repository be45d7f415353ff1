/* The frame of a parser: the containers that are open, keys, and the documents of a file.
 *
 * A key that is no plain string is parsed like a value. Its spans then give the member its name,
 * and are dropped. A second document turns the root into a list. */

#pragma once

#include "inspect/formats/packed/packed.h"

#define SVL_PACKED_CACHED_NAMES 256
#define SVL_PACKED_LONGEST_CACHED 16

typedef enum {
  SVL_FRAME_FILE, /* At the bottom. Its values are documents, or the one node of a fragment. */
  SVL_FRAME_CONTAINER,
  SVL_FRAME_KEY,
} SvlPackedRole;

typedef struct {
  guint32 n_left; /* The values still to come. */
  guint32 tag;
  guint32 own; /* The format's. In a key's frame, its first span. */
  guint8 role;
  guint8 has_keys;
} SvlPackedFrame;

typedef struct {
  guint64 words[2];
  guint32 length;
  SvlName name;
} SvlCachedName;

struct _SvlPackedParser {
  SvlBuilder *builder;
  SvlPackedFrame *frame; /* The innermost. */
  SvlPackedFrame *frames;
  guint capacity;
  guint n_open_keys;

  /* The key that has been read for the next value. Its start is NULL while there is none. */
  const char *key_start;
  SvlName key_name;
  SvlPackedKey key;

  gboolean is_fragment;
  guint32 fragment_tag;        /* As given to SvlFormat.parse_fragment. */
  const SvlDocument *document; /* The one that a fragment is for, or NULL. */

  GString *scratch;
  SvlCachedName names[SVL_PACKED_CACHED_NAMES];
};

void svl_packed_grow_frames (SvlPackedParser *parser);

/* What returns a boolean returns FALSE once the parser has to stop. */

/* Like svl_builder_damage(). */
gboolean svl_packed_damage (SvlPackedParser *parser, const char *at, const char *cause);
gboolean svl_packed_damage_cut (SvlPackedParser *parser);
gboolean svl_packed_damage_type (SvlPackedParser *parser, const char *at);

/* Adds @name to @tag, as the name of its type. */
gboolean svl_packed_name_type (SvlPackedParser *parser, SvlText name, guint32 *tag);

/* The next value is the key of the one after it. It has a frame of its own. */
gboolean svl_packed_begin_key (SvlPackedParser *parser);
gboolean svl_packed_end_key (SvlPackedParser *parser);

/* For when the bottom frame has no value left. Returns TRUE if the caller is to read a document:
 * the first, or another if @may_follow. */
gboolean svl_packed_next_document (SvlPackedParser *parser, gboolean may_follow);

/* Parses @stored as a value on its own. It is span 1 of the tree. */
SvlTree *svl_packed_parse_value (const SvlTree *whole, SvlText stored, guint32 tag, GError **error);

/* SVL_NO_NAME if @text is not UTF-8. */
SvlName svl_packed_intern_uncached (SvlPackedParser *parser, SvlText text);

/* The first @length bytes, at most 8, of the 8 at @p. */
static inline guint64
svl_packed_load (const char *p, gsize length)
{
  guint64 word;

  memcpy (&word, p, sizeof word);
  word = GUINT64_FROM_LE (word);
  return length >= sizeof word ? word : word & (((guint64) 1 << 8 * length) - 1);
}

/* The builder's text is padded, so both words can be loaded even at its end. */
static inline SvlCachedName
svl_packed_load_short (SvlText text)
{
  return (
    SvlCachedName){ { svl_packed_load (text.data, text.length),
                      text.length > 8 ? svl_packed_load (text.data + 8, text.length - 8) : 0 },
                    (guint32) text.length };
}

/* The same as svl_packed_intern_uncached(), for @text within the content. A save has the same few
 * keys again and again, so this mostly spares checking and hashing them. */
static inline SvlName
svl_packed_intern (SvlPackedParser *parser, SvlText text)
{
  SvlCachedName key, *cached;

  if (text.length > SVL_PACKED_LONGEST_CACHED)
    return svl_packed_intern_uncached (parser, text);

  key = svl_packed_load_short (text);
  cached = &parser->names[(key.words[0] + key.words[1]) * 0x9E3779B97F4A7C15U >> 56];
  if (G_UNLIKELY (cached->words[0] != key.words[0] || cached->words[1] != key.words[1] ||
                  cached->length != key.length || cached->name == SVL_NO_NAME)) {
    key.name = svl_packed_intern_uncached (parser, text);
    *cached = key;
  }
  return cached->name;
}

/* For @text within the content. */
static inline gboolean
svl_packed_is_utf8 (const SvlPackedParser *parser, SvlText text)
{
  if (text.length <= SVL_PACKED_LONGEST_CACHED) {
    SvlCachedName loaded = svl_packed_load_short (text);

    if (G_LIKELY (!((loaded.words[0] | loaded.words[1]) & 0x8080808080808080U)))
      return TRUE;
  }
  return svl_text_is_utf8 (text);
}

static inline void
svl_packed_set_key (SvlPackedParser *parser, const char *start, SvlName name, SvlPackedKey key)
{
  parser->key_start = start;
  parser->key_name = name;
  parser->key = key;
}

static inline gboolean
svl_packed_needs_key (const SvlPackedParser *parser)
{
  return parser->frame->has_keys && !parser->key_start;
}

/* Tags the span that was added last, which has used up the key. */
static inline gboolean
svl_packed_tag (SvlPackedParser *parser, guint32 tag)
{
  tag |= (guint32) parser->key << SVL_PACKED_KEY_SHIFT;
  svl_packed_set_key (parser, NULL, SVL_NO_NAME, SVL_KEY_STRING);
  return svl_builder_tag (parser->builder, tag);
}

static inline gboolean
svl_packed_add (SvlPackedParser *parser,
                SvlNodeKind kind,
                guint32 tag,
                gboolean is_escaped,
                const char *start,
                const char *end)
{
  SvlSpan *span = svl_builder_add (parser->builder, kind, parser->key_name,
                                   parser->key_start ? parser->key_start : start, start, end);

  if (G_UNLIKELY (!span))
    return FALSE;

  span->escaped = is_escaped != FALSE;
  return svl_packed_tag (parser, tag);
}

/* Text that is not UTF-8 is bytes. */
static inline gboolean
svl_packed_add_text (SvlPackedParser *parser,
                     guint32 tag,
                     SvlText text,
                     const char *start,
                     const char *end)
{
  gboolean is_bytes = !svl_packed_is_utf8 (parser, text);

  return svl_packed_add (parser, SVL_NODE_STRING, is_bytes ? tag | SVL_TAG_BYTES : tag, is_bytes,
                         start, end);
}

static inline gboolean
svl_packed_push (SvlPackedParser *parser, SvlPackedFrame frame)
{
  if (G_UNLIKELY (parser->frame + 1 == parser->frames + parser->capacity))
    svl_packed_grow_frames (parser);

  *++parser->frame = frame;
  return TRUE;
}

/* Opens a container of @count values. In an object, each has a key before it. */
static inline gboolean
svl_packed_open (SvlPackedParser *parser,
                 SvlNodeKind kind,
                 guint32 tag,
                 guint32 count,
                 const char *start)
{
  return svl_builder_open (parser->builder, kind, parser->key_name,
                           parser->key_start ? parser->key_start : start, start) &&
         svl_packed_tag (parser, tag) &&
         svl_packed_push (
           parser, (SvlPackedFrame){ count, tag, 0, SVL_FRAME_CONTAINER, kind == SVL_NODE_OBJECT });
}

static inline gboolean
svl_packed_close (SvlPackedParser *parser, const char *end)
{
  svl_builder_close (parser->builder, end);
  parser->frame--;
  return TRUE;
}
