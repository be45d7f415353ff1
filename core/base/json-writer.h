#pragma once

#include <stdio.h>

#include "base/text.h"

/* Writes compact JSON, the same in every locale. Each @key names the member of an object, and is
 * NULL for an item of an array or for the top value. */
typedef struct _SvlJsonWriter SvlJsonWriter;

/* Appends to @string, which must outlive the writer. */
SvlJsonWriter *svl_json_writer_new (GString *string);

/* Writes to @stream a block at a time, and the rest when the writer is freed. */
SvlJsonWriter *svl_json_writer_new_for_stream (FILE *stream);

void svl_json_writer_free (SvlJsonWriter *writer);

void svl_json_begin_object (SvlJsonWriter *writer, const char *key);
void svl_json_end_object (SvlJsonWriter *writer);
void svl_json_begin_array (SvlJsonWriter *writer, const char *key);
void svl_json_end_array (SvlJsonWriter *writer);

/* A NULL @value is written as null. Bytes that are not UTF-8 become U+FFFD. */
void svl_json_string (SvlJsonWriter *writer, const char *key, const char *value);
void svl_json_text (SvlJsonWriter *writer, const char *key, SvlText value);
void svl_json_int (SvlJsonWriter *writer, const char *key, gint64 value);
void svl_json_uint (SvlJsonWriter *writer, const char *key, guint64 value);
/* Keeps 15 significant digits. What is not finite is written as null. */
void svl_json_double (SvlJsonWriter *writer, const char *key, double value);
void svl_json_boolean (SvlJsonWriter *writer, const char *key, gboolean value);
void svl_json_null (SvlJsonWriter *writer, const char *key);

/* Appends @text as a JSON string, quotes included. */
void svl_json_append_quoted (GString *string, SvlText text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlJsonWriter, svl_json_writer_free)
