/* Opening the same save in every format, beside JSON. */

#include <msgpack.h>
#include <yaml.h>

#include "formats.h"
#include "formats/parser.h"
#include "inspect/opening/reading.h"
#include "support/bench.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define CREATURES 100000
#define ROUNDS 3

typedef struct {
  const char *name;
  BenchWriter write;      /* NULL for a text format. */
  const char *rival_name; /* These two may be NULL. */
  void (*rival) (gpointer content);
} Format;

typedef struct {
  GString *content;
  const char *format;
  guint32 n_nodes;
  double cpu_ms;
} Opening;

static void
write_json (const SvlDocument *save, GString *out)
{
  svl_node_append_stored (save, svl_document_get_root (save), TRUE, G_MAXSIZE, out);
}

static void
unpack_with_msgpack_c (gpointer data)
{
  const GString *content = data;
  msgpack_unpacked unpacked;

  msgpack_unpacked_init (&unpacked);
  g_assert_cmpint (msgpack_unpack_next (&unpacked, content->str, content->len, NULL), ==,
                   MSGPACK_UNPACK_SUCCESS);
  msgpack_unpacked_destroy (&unpacked);
}

static void
take_yaml_events (gpointer data)
{
  const GString *text = data;
  yaml_event_t event = { 0 };
  yaml_parser_t parser;

  yaml_parser_initialize (&parser);
  yaml_parser_set_input_string (&parser, (const guchar *) text->str, text->len);
  while (event.type != YAML_STREAM_END_EVENT) {
    yaml_event_delete (&event);
    g_assert_true (yaml_parser_parse (&parser, &event));
  }
  yaml_parser_delete (&parser);
}

static const Format formats[] = {
  { "gvas", bench_write_gvas },
  { "nrbf", bench_write_nrbf },
  { "godot-binary", bench_write_godot },
  { "nbt", bench_write_nbt },
  { "msgpack", bench_write_msgpack, "msgpack-c", unpack_with_msgpack_c },
  { "cbor", bench_write_cbor },
  { "bson", bench_write_bson },
  { "marshal", bench_write_marshal },
  { "pickle", bench_write_pickle },
  { "lua" },
  { "paradox" },
  { "ksp" },
  { "ini" },
  { "godot-text" },
  { "yaml", NULL, "libyaml's events", take_yaml_events },
};

BenchValue
bench_read_value (const SvlDocument *save, SvlNode node)
{
  BenchValue value = { BENCH_STRING, svl_node_get_name (save, node),
                       svl_node_get_raw_value (save, node) };
  SvlNodeKind kind = svl_node_get_kind (save, node);
  double real;

  if (!svl_node_has_value (save, node)) {
    value.sort = kind == SVL_NODE_OBJECT ? BENCH_MAP : BENCH_LIST;
    value.number = svl_node_get_n_children (save, node);
  } else if (kind == SVL_NODE_BOOLEAN) {
    value.sort = BENCH_BOOLEAN;
    value.number = svl_text_is (value.text, "true") ? 1 : 0;
  } else if (kind == SVL_NODE_NUMBER && svl_text_to_double (value.text, &real)) {
    value.sort = svl_text_is_integer (value.text) ? BENCH_INTEGER : BENCH_FLOAT;
    value.number = value.sort == BENCH_INTEGER ? (guint32) real : 0;
    memcpy (&value.bits, &real, sizeof real);
  }
  return value;
}

static GString *
write_save (BenchWriter write, guint n_creatures)
{
  g_autoptr (GString) json = test_make_save (SVL_PATHS_POINTER, n_creatures, 1);
  g_autoptr (SvlDocument) save = svl_parse (svl_text_of_string (json), NULL);
  GString *content = g_string_new (NULL);

  write (save, content);
  return content;
}

static Opening
prepare (const char *format, BenchWriter write, guint n_creatures)
{
  return (Opening){ write ? write_save (write, n_creatures) : bench_make_text (format, n_creatures),
                    format, .cpu_ms = G_MAXDOUBLE };
}

/* From the bytes in memory to a tree, and back to nothing, with the search for the format. */
static void
open_once (Opening *opening)
{
  g_auto (SvlBuffer) content = { .wants_huge_pages = TRUE };
  SvlReading *reading;
  double start;

  svl_buffer_append (&content, svl_text_of_string (opening->content), NULL);
  start = bench_get_cpu_ms ();
  reading = svl_reading_find (&content, NULL, NULL, NULL);
  g_assert_nonnull (reading);
  g_assert_cmpstr (reading->format->name, ==, opening->format);
  g_assert_null (svl_document_get_damage (reading->document));
  opening->n_nodes = svl_document_get_node_limit (reading->document);
  svl_reading_free (reading);
  opening->cpu_ms = MIN (opening->cpu_ms, bench_get_cpu_ms () - start);
}

static double
per_node (const Opening *opening)
{
  return opening->cpu_ms / opening->n_nodes;
}

static double
per_byte (const Opening *opening)
{
  return opening->cpu_ms / (double) opening->content->len;
}

static void
measure (gconstpointer data)
{
  const Format *format = data;
  Opening json = prepare ("json", format->write ? write_json : NULL, CREATURES);
  Opening large = prepare (format->name, format->write, CREATURES);
  Opening small = prepare (format->name, format->write, CREATURES / 10);
  const char *path = test_write_text ("large", svl_text_of_string (large.content));
  double size = (double) large.content->len, rival_ms = G_MAXDOUBLE;

  /* They take turns, so that a busy moment of the machine does not favour one. */
  for (guint round = 0; round < ROUNDS; round++) {
    for (guint run = 0; run < BENCH_RUNS; run++) {
      open_once (&json);
      open_once (&large);
      open_once (&small);
    }
    if (format->rival)
      rival_ms = MIN (rival_ms, bench_measure (format->rival, large.content));
  }

  bench_report ("file", "%.1f MB, %u nodes", size / 1e6, large.n_nodes);
  bench_report ("open", "%.0f ms; JSON %.0f ms", large.cpu_ms, json.cpu_ms);
  bench_report ("against JSON", "%.2f for a node, %.2f for a byte",
                per_node (&large) / per_node (&json), per_byte (&large) / per_byte (&json));
  bench_report ("against a tenth of the size", "%.1f times as long", large.cpu_ms / small.cpu_ms);
  if (format->rival)
    bench_report (format->rival_name, "%.0f ms, of which opening takes %.2f", rival_ms,
                  large.cpu_ms / rival_ms);

  g_string_free (json.content, TRUE);
  g_string_free (large.content, TRUE);
  g_string_free (small.content, TRUE);
  bench_report ("memory of info", "%.1f times the file",
                (double) bench_run (NULL, "info", path, NULL).peak_bytes / size);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_cases ("/formats/", formats, measure);
  return g_test_run ();
}
