/* A random tree is written, and then read in every way that suits each of its values. The answers
 * from every format must be those from an evicted level, which has been through none. */

#include <math.h>

#include "base/xml-file.h"
#include "inspect/references/references.h"
#include "inspect/saves/save-file.h"
#include "support/dice.h"
#include "support/scratch.h"
#include "support/toy-game.h"

#define N_SEEDS 150
#define MAX_DEPTH 4

/* Writing and reading roll the same dice, so one function does both. */
typedef struct {
  guint32 seed;
  GRand *dice;
  SvlWriter *writer; /* NULL while reading. */
  GString *answers;
} Trip;

static const char *const keys[] = {
  "a",   "b",        "item", "hit points", "",      "2nd",   "a/b",
  "<&>", "é",        "×",    "日本",       "a:b",   "xmlns", "xml:x",
  "-",   "a_u0020b", "_u",   "_u ",        "tab\t", "\x01",  "saveloupe",
};

static const char *const strings[] = {
  "",     " ",    "word", " two words ", "1 2",       "007",      "1.50",  "-0",
  "true", "null", "1e5",  "a\r\nb\tc",   "<&>\"']]>", "\x01\x7f", "Søn 🐟",
};

static double
roll_real (Trip *trip)
{
  static const double odd[] = { 0, -0.0, 1e21, 1e-7, INFINITY, NAN };
  double real = g_rand_double_range (trip->dice, -1, 1);

  return test_roll (trip->dice, 4) ? ldexp (real, (int) test_roll (trip->dice, 40) - 10)
                                   : TEST_PICK (trip->dice, odd);
}

static void
read_plain (Trip *trip, SvlRecord *value)
{
  g_string_append_printf (
    trip->answers, "'%s' %" G_GINT64_FORMAT " %a %d\n", svl_record_get_string (value, NULL, "none"),
    svl_record_get_int (value, NULL, -7), (double) svl_record_get_float (value, NULL, -7),
    svl_record_get_boolean (value, NULL, FALSE));
}

static void
visit_plain (Trip *trip, const char *key, SvlRecord *value)
{
  guint kind = test_roll (trip->dice, 5);
  double real = roll_real (trip);
  guint64 bits = (guint64) g_rand_int (trip->dice) << test_roll (trip->dice, 33);
  const char *string = TEST_PICK (trip->dice, strings);

  if (!trip->writer) {
    read_plain (trip, value);
    g_string_append_printf (trip->answers, "%a\n", svl_record_get_double (value, NULL, -7));
  } else if (kind == 0) {
    svl_write_string (trip->writer, key, string);
  } else if (kind == 1) {
    svl_write_int (trip->writer, key, (gint64) bits);
  } else if (kind == 2) {
    svl_write_uint (trip->writer, key, bits);
  } else if (kind == 3) {
    svl_write_double (trip->writer, key, real);
  } else {
    svl_write_boolean (trip->writer, key, real > 0);
  }
}

static void
visit_array (Trip *trip, const char *key, SvlRecord *value, gboolean is_item)
{
  double numbers[4];
  gsize count = test_roll (trip->dice, G_N_ELEMENTS (numbers) + 1);

  for (gsize i = 0; i < count; i++)
    numbers[i] = roll_real (trip);
  if (trip->writer) {
    svl_write_array (trip->writer, key, SVL_TYPE_DOUBLE, numbers, count);
    return;
  }

  if (!is_item)
    read_plain (trip, value);
  g_assert_cmpuint (svl_record_get_array (value, NULL, SVL_TYPE_DOUBLE, numbers, count), ==, count);
  for (gsize i = 0; i < count; i++)
    g_string_append_printf (trip->answers, "%a %a\n", numbers[i],
                            svl_record_get_double (svl_record_next (value), NULL, -7));
  g_assert_null (svl_record_next (value));
}

static void
visit_blob (Trip *trip, const char *key, SvlRecord *value)
{
  guint8 bytes[7];
  gsize size = test_roll (trip->dice, sizeof bytes + 1);
  gconstpointer read;
  gsize n_read;

  for (gsize i = 0; i < size; i++)
    bytes[i] = (guint8) (test_roll (trip->dice, 2) ? test_roll (trip->dice, 256) : 0xD7);
  if (trip->writer) {
    svl_write_blob (trip->writer, key, bytes, size);
  } else {
    read = svl_record_get_blob (value, NULL, &n_read);
    g_assert_true (n_read == size && (size == 0 || memcmp (read, bytes, size) == 0));
  }
}

static void visit (Trip *trip, const char *key, SvlRecord *value, gboolean is_item, guint depth);

static void
visit_list (Trip *trip, SvlRecord *list, guint depth)
{
  for (guint n = test_roll (trip->dice, 4); n > 0; n--)
    visit (trip, keys[test_roll (trip->dice, 5)], list ? svl_record_next (list) : NULL, TRUE,
           depth);
  if (list)
    g_assert_null (svl_record_next (list));
}

/* One key may repeat, for plain values. The first tells the record from a list. */
static void
visit_record (Trip *trip, SvlRecord *record, guint depth)
{
  guint first = test_roll (trip->dice, G_N_ELEMENTS (keys));
  guint n_keys = test_roll (trip->dice, 6);
  guint n_repeats = test_roll (trip->dice, 3) == 0 ? 3 : 1;
  gboolean is_named[G_N_ELEMENTS (keys)] = { FALSE };

  visit_plain (trip, "first", record ? svl_record_get_child (record, "first") : NULL);
  for (guint i = 0; i < n_keys + n_repeats; i++) {
    const char *key = keys[(first + MIN (i, n_keys)) % G_N_ELEMENTS (keys)];
    SvlRecord *child = record ? svl_record_get_child (record, key) : NULL;

    if (i < n_keys)
      visit (trip, key, child, FALSE, depth);
    else
      visit_plain (trip, key, child);
  }

  for (SvlRecord *child; record && (child = svl_record_next (record));) {
    for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
      is_named[i] |= g_str_equal (svl_record_get_name (child), keys[i]);
  }
  for (guint i = 0; record && i <= n_keys; i++)
    g_assert_true (is_named[(first + i) % G_N_ELEMENTS (keys)]);
}

static void
visit (Trip *trip, const char *key, SvlRecord *value, gboolean is_item, guint depth)
{
  guint kind = test_roll (trip->dice, depth < MAX_DEPTH ? 7 : 4);

  if (kind < 2) {
    visit_plain (trip, key, value);
  } else if (kind == 2) {
    visit_array (trip, key, value, is_item);
  } else if (kind == 3) {
    visit_blob (trip, key, value);
  } else {
    if (trip->writer)
      (kind == 4 ? svl_write_list : svl_write_record) (trip->writer, key);
    (kind == 4 ? visit_list : visit_record) (trip, value, depth + 1);
    if (trip->writer)
      svl_write_end (trip->writer);
  }
}

static SvlResult
run_trip (Trip *trip, SvlWriter *writer, SvlRecord *record)
{
  g_rand_set_seed (trip->dice, trip->seed);
  trip->writer = writer;
  if (record)
    g_string_truncate (trip->answers, 0);
  visit_record (trip, record, 0);
  return SVL_RESULT_DONE;
}

static SvlResult
write_tree (const SvlCall *call, SvlWriter *writer)
{
  return run_trip (call->data, writer, NULL);
}

static SvlResult
read_tree (const SvlCall *call, SvlRecord *record)
{
  return run_trip (call->data, NULL, record);
}

static void
save_and_load (SvlStore *store, SvlSaveFormat format)
{
  g_autoptr (SvlSave) save = svl_save_new_to_bytes (store, &(SvlSaveOptions){ format });
  g_autoptr (SvlLoad) load = NULL;
  g_autoptr (GError) error = NULL;

  if (svl_save_finish (save, &error))
    toy_finish (load = svl_load_new_from_bytes (store, svl_save_get_bytes (save), NULL), &error);
  g_assert_no_error (error);
  g_assert_null (*svl_load_get_warnings (load));
}

static void
check_seed (guint32 seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (GString) answers = g_string_new (NULL);
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autofree char *expected = NULL;
  Trip trip = { seed, dice, NULL, answers };

  svl_store_add (store, &(SvlSerializer){ "a tree", 2, SVL_PHASE_LEVEL, .data = &trip,
                                          .write = write_tree, .restore = read_tree });
  toy_bring_up (store, "room");
  svl_store_evict_level (store, "room");
  toy_bring_up (store, "room");
  expected = g_strdup (answers->str);

  /* Read in place, and then after being kept through a second format. */
  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    for (guint other = 0; other <= TOY_N_FORMATS; other++) {
      g_test_message ("Seed %u, formats %u and %u", seed, format, other);
      g_string_assign (answers, "Not read");
      svl_store_set_scene (store, other == TOY_N_FORMATS ? "room" : NULL);
      save_and_load (store, format);
      if (other < TOY_N_FORMATS)
        save_and_load (store, other);
      toy_bring_up (store, "room");
      g_assert_cmpstr (answers->str, ==, expected);
    }
  }
}

static void
test_random_trees (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    check_seed (seed);
}

static SvlResult
write_odd_keys (const SvlCall *call, SvlWriter *writer)
{
  svl_write_int (writer, "hit points", 1);
  svl_write_int (writer, "n", 2);
  svl_write_int (writer, "n", 3);
  return SVL_RESULT_DONE;
}

static void
test_xml_is_well_formed (void)
{
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autofree char *text = NULL;
  g_autoptr (xmlDoc) strict = NULL;

  svl_store_add (store, &(SvlSerializer){ "odd", .write = write_odd_keys });
  toy_save (store, test_path ("slot"), SVL_SAVE_FORMAT_XML);
  text = test_read (test_path ("slot"));
  strict = svl_xml_parse (text, "slot", NULL);
  g_assert_nonnull (strict);
  test_assert_contains (text, "<hit_u0020_points>1</hit_u0020_points>\n    <n>2</n>\n    <n>3</n>");
}

typedef struct _Unit Unit;

struct _Unit {
  guint64 id;
  Unit *allies[2];
  guint64 foes[3];
};

static void
test_dangling_ids_are_found_alike (void)
{
  static const SvlMember members[] = {
    SVL_MEMBER_ID (Unit, id, "unit"),
    SVL_MEMBER_LINK (Unit, allies, "unit", Unit, id),
    SVL_MEMBER_NUMBER (Unit, foes, SVL_TYPE_UINT64, 0),
    SVL_MEMBER_END,
  };
  g_autoptr (GPtrArray) list = g_ptr_array_new ();
  g_autoptr (SvlStore) store = svl_store_new ();
  Unit units[200];

  for (guint i = 0; i < G_N_ELEMENTS (units); i++) {
    units[i] = (Unit){ 5000 + 13 * i,
                       { &units[i / 2], &units[i / 3] },
                       { 5000 + 13 * (i / 2), 5000 + 13 * (i / 3), 5000 + 13 * (i / 5) } };
    g_ptr_array_add (list, &units[i]);
  }
  units[7].allies[1] = &(Unit){ 5001 };
  units[9].foes[1] = 5002;
  svl_store_add (store, &(SvlSerializer){ "units", .item = "unit", .data = list, .members = members,
                                          .item_size = sizeof (Unit) });

  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    g_autoptr (SvlSaveFile) file = NULL;
    g_autoptr (SvlReferences) references = NULL;
    const SvlReference *all;
    guint32 count, n_dangling = 0;

    toy_save (store, test_path ("slot"), format);
    file = svl_save_file_open (test_path ("slot"), NULL, NULL, NULL);
    references = svl_references_new (svl_save_file_get_document (file), NULL, NULL, NULL);
    all = svl_references_get_all (references, &count);
    for (guint32 i = 0; i < count; i++)
      n_dangling += all[i].target == SVL_NO_INDEX;
    g_assert_cmpuint (count, ==, 5 * G_N_ELEMENTS (units));
    g_assert_cmpuint (n_dangling, ==, 2);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/parity/random-trees-read-alike-from-every-format", test_random_trees);
  g_test_add_func ("/parity/odd-and-repeated-keys-give-well-formed-xml", test_xml_is_well_formed);
  g_test_add_func ("/parity/dangling-ids-are-found-in-every-format",
                   test_dangling_ids_are_found_alike);
  return g_test_run ();
}
