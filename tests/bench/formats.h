/* Writers of one save in each binary format, as a game's serializer would write it. Each is given
 * the save as a JSON document. */

#pragma once

#include "document/document.h"

typedef void (*BenchWriter) (const SvlDocument *save, GString *out);

void bench_write_gvas (const SvlDocument *save, GString *out);
void bench_write_nrbf (const SvlDocument *save, GString *out);
void bench_write_godot (const SvlDocument *save, GString *out);

void bench_write_nbt (const SvlDocument *save, GString *out);

void bench_write_msgpack (const SvlDocument *save, GString *out);
void bench_write_cbor (const SvlDocument *save, GString *out);
void bench_write_bson (const SvlDocument *save, GString *out);
void bench_write_marshal (const SvlDocument *save, GString *out);
void bench_write_pickle (const SvlDocument *save, GString *out);

/* A text format has a save of its own, which @format may also give as "json". */
GString *bench_make_text (const char *format, guint n_creatures);

/* The sorts of node in that save. Its integers are not negative, and fit 30 bits. */
typedef enum {
  BENCH_MAP,
  BENCH_LIST,
  BENCH_STRING,
  BENCH_INTEGER,
  BENCH_FLOAT,
  BENCH_BOOLEAN,
} BenchSort;

typedef struct {
  BenchSort sort;
  SvlText name; /* Empty for the root and for an item. */
  SvlText text;
  guint32 number; /* An integer, 0 or 1, or a count of children. */
  guint64 bits;   /* Of a float, as a double. */
} BenchValue;

BenchValue bench_read_value (const SvlDocument *save, SvlNode node);
