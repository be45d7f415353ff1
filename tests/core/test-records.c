/* What a game writes is what it reads, from every format and from an evicted level. */

#include <float.h>
#include <math.h>
#include <stdbool.h>

#include "support/scratch.h"
#include "support/toy-game.h"

#define N_RANDOM 3000

typedef struct {
  void (*write) (SvlWriter *writer);
  void (*check) (const SvlCall *call, SvlRecord *record);
} Case;

typedef struct {
  const Case *test;
  guint n_checks;
} Run;

static const char *const strings[] = {
  "",         " ",          "\n",           " padded ", "a\r\nb\tc", "<&>\"'", "]]>",
  "\x01\x7f", "Søn 日本 🐟", "\xef\xbf\xbf", "1.50",     "007",       "-0",     "true",
  "TRUE",     "null",       "NaN",          "1e5",      "\\u0041",
};

static const double reals[] = { 0,       -0.0,  0.1,     1e21,   1e-7,     FLT_MAX,
                                FLT_MIN, 1e-45, DBL_MAX, 5e-324, INFINITY, -INFINITY };

static void
write_strings (SvlWriter *writer)
{
  g_autofree char *long_text = g_strnfill (70000, '&');

  svl_write_string (writer, "absent", NULL);
  svl_write_string (writer, "invalid", "a\xff");
  svl_write_string (writer, "long", long_text);
  svl_write_list (writer, "all");
  for (guint i = 0; i < G_N_ELEMENTS (strings); i++) {
    svl_write_string (writer, "item", strings[i]);
    svl_write_record (writer, "item");
    svl_write_string (writer, "text", strings[i]);
    svl_write_end (writer);
  }
  svl_write_end (writer);
}

static void
check_strings (const SvlCall *call, SvlRecord *record)
{
  SvlRecord *all = svl_record_get_child (record, "all");
  const char *long_text = svl_record_get_string (record, "long", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (strings); i++) {
    g_assert_cmpstr (svl_record_get_string (svl_record_next (all), NULL, NULL), ==, strings[i]);
    g_assert_cmpstr (svl_record_get_string (svl_record_next (all), "text", NULL), ==, strings[i]);
  }
  g_assert_null (svl_record_next (all));
  g_assert_cmpuint (strspn (long_text, "&"), ==, 70000);
  g_assert_cmpstr (svl_record_get_string (record, "invalid", NULL), ==, "a\xef\xbf\xbd");
  g_assert_cmpstr (svl_record_get_string (record, "absent", "fallback"), ==, "fallback");
}

static double
make_real (GRand *rand, guint i)
{
  if (i < G_N_ELEMENTS (reals))
    return reals[i];
  return ldexp (g_rand_double_range (rand, -1, 1), g_rand_int_range (rand, -40, 70));
}

static float
narrow (double real)
{
  return real == DBL_MAX ? FLT_MAX : (float) real;
}

static void
write_numbers (SvlWriter *writer)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  svl_write_int (writer, "least", G_MININT64);
  svl_write_uint (writer, "most", G_MAXUINT64);
  svl_write_double (writer, "nan", NAN);
  svl_write_double (writer, "half", -2.5);
  svl_write_boolean (writer, "yes", 4);
  svl_write_list (writer, "reals");
  for (guint i = 0; i < N_RANDOM; i++) {
    double real = make_real (rand, i);

    svl_write_double (writer, "real", real);
    svl_write_float (writer, "real", narrow (real));
  }
}

static void
check_numbers (const SvlCall *call, SvlRecord *record)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  SvlRecord *list = svl_record_get_child (record, "reals");

  for (guint i = 0; i < N_RANDOM; i++) {
    double real = make_real (rand, i);
    double read = svl_record_get_double (svl_record_next (list), NULL, 1);

    g_assert_true (read == real && !signbit (read) == !signbit (real));
    g_assert_cmpfloat (svl_record_get_float (svl_record_next (list), NULL, 1), ==, narrow (real));
  }

  g_assert_true (svl_record_get_boolean (record, "yes", FALSE));
  g_assert_true (isnan (svl_record_get_double (record, "nan", 0)));
  g_assert_cmpint (svl_record_get_int (record, "nan", 4), ==, 4);
  g_assert_cmpint (svl_record_get_int (record, "half", 0), ==, -2);
  g_assert_cmpint (svl_record_get_int (record, "least", 0), ==, G_MININT64);
  g_assert_cmpint (svl_record_get_int (record, "most", 0), ==, G_MAXINT64);
  g_assert_cmpuint (svl_record_get_uint (record, "most", 0), ==, G_MAXUINT64);
  g_assert_cmpuint (svl_record_get_uint (record, "least", 1), ==, 0);
  g_assert_cmpstr (svl_record_get_string (record, "half", NULL), ==, "-2.5");
  g_assert_cmpint (svl_record_get_int (record, "reals", 6), ==, 6);
}

static void
write_arrays (SvlWriter *writer)
{
  svl_write_array (writer, "wide", SVL_TYPE_INT32, (gint32[]){ -300, 5, 300 }, 3);
  svl_write_array (writer, "one", SVL_TYPE_FLOAT, (float[]){ 0.1F }, 1);
  svl_write_array (writer, "none", SVL_TYPE_DOUBLE, NULL, 0);
  svl_write_list (writer, "loose");
  svl_write_int (writer, "n", 4);
  svl_write_string (writer, "n", "four");
  svl_write_end (writer);
}

static void
check_arrays (const SvlCall *call, SvlRecord *record)
{
  gint8 small[4] = { 9, 9, 9, 9 };
  float one = 0;

  g_assert_cmpuint (svl_record_get_array (record, "wide", SVL_TYPE_INT8, NULL, 0), ==, 3);
  g_assert_cmpuint (svl_record_get_array (record, "wide", SVL_TYPE_INT8, small, 4), ==, 3);
  g_assert_true (memcmp (small, ((gint8[]){ -128, 5, 127, 9 }), sizeof small) == 0);
  g_assert_cmpuint (svl_record_get_array (record, "loose", SVL_TYPE_INT8, small, 4), ==, 2);
  g_assert_true (memcmp (small, ((gint8[]){ 4, 0, 127, 9 }), sizeof small) == 0);
  g_assert_cmpuint (svl_record_get_array (record, "wide", SVL_TYPE_INT8, small, 1), ==, 3);
  g_assert_true (memcmp (small, ((gint8[]){ -128, 0, 127, 9 }), sizeof small) == 0);

  g_assert_cmpuint (svl_record_get_array (record, "one", SVL_TYPE_FLOAT, &one, 1), ==, 1);
  g_assert_cmpfloat (one, ==, 0.1F);
  g_assert_cmpuint (svl_record_get_array (record, "none", SVL_TYPE_FLOAT, &one, 1), ==, 0);
  g_assert_cmpuint (svl_record_get_array (record, "absent", SVL_TYPE_FLOAT, &one, 1), ==, 0);
}

static void
write_children (SvlWriter *writer)
{
  for (const char *const *key = (const char *const[]){ "left", "right", NULL }; *key; key++) {
    svl_write_record (writer, *key);
    svl_write_string (writer, "side", *key);
    svl_write_end (writer);
  }
  svl_write_list (writer, "empty");
  svl_write_end (writer);
}

static void
check_children (const SvlCall *call, SvlRecord *record)
{
  SvlRecord *right = svl_record_get_child (record, "right");
  SvlRecord *left = svl_record_get_child (record, "left");
  SvlRecord *absent = svl_record_get_child (svl_record_get_child (record, "no"), "such");

  g_assert_cmpstr (svl_record_get_string (right, "side", NULL), ==, "right");
  g_assert_cmpstr (svl_record_get_string (left, "side", NULL), ==, "left");
  g_assert_cmpint (svl_record_get_int (absent, "thing", 3), ==, 3);
  g_assert_null (svl_record_next (absent));
  g_assert_null (svl_record_next (svl_record_get_child (record, "empty")));
  g_assert_true (svl_record_has (record, "empty"));
  g_assert_false (svl_record_has (record, "side"));
  g_assert_cmpstr (svl_record_get_name (svl_record_next (record)), ==, "left");
}

typedef struct {
  guint16 depth;
  float corners[3];
} Inner;

typedef struct {
  bool flag;
  gboolean wide_flag;
  char *name;
  Inner inner;
} Outer;

static const SvlMember inner_members[] = {
  SVL_MEMBER_NUMBER (Inner, depth, SVL_TYPE_UINT16, 8),
  SVL_MEMBER_NUMBER (Inner, corners, SVL_TYPE_FLOAT, 0.5),
  SVL_MEMBER_END,
};

static const SvlMember outer_members[] = {
  SVL_MEMBER_BOOLEAN (Outer, flag, TRUE),
  SVL_MEMBER_BOOLEAN (Outer, wide_flag, FALSE),
  SVL_MEMBER_STRING (Outer, name, "nobody"),
  SVL_MEMBER_STRUCT (Outer, inner, inner_members),
  SVL_MEMBER_END,
};

static void
write_structs (SvlWriter *writer)
{
  svl_write_struct (writer, outer_members,
                    &(Outer){ false, TRUE, (char *) "Ann", { 65535, { 1, 2, 3 } } });
}

static void
check_structs (const SvlCall *call, SvlRecord *record)
{
  Outer outer = { 0 };

  svl_load_struct (call->load, record, outer_members, &outer);
  g_assert_true (!outer.flag && outer.wide_flag && outer.inner.depth == 65535 &&
                 outer.inner.corners[2] == 3);
  g_assert_cmpstr (outer.name, ==, "Ann");

  svl_load_struct (call->load, svl_record_get_child (record, "absent"), outer_members, &outer);
  g_assert_true (outer.flag && !outer.wide_flag && outer.inner.depth == 8 &&
                 outer.inner.corners[2] == 0.5);
  g_assert_cmpstr (outer.name, ==, "nobody");
  g_free (outer.name);
}

static SvlResult
write_case (const SvlCall *call, SvlWriter *writer)
{
  ((Run *) call->data)->test->write (writer);
  return SVL_RESULT_DONE;
}

static SvlResult
check_case (const SvlCall *call, SvlRecord *record)
{
  Run *run = call->data;

  run->test->check (call, record);
  run->n_checks++;
  return SVL_RESULT_DONE;
}

static void
run_case (gconstpointer test)
{
  g_autoptr (SvlStore) store = svl_store_new ();
  Run run = { test, 0 };

  svl_store_add (store, &(SvlSerializer){ "case", .phase = SVL_PHASE_LEVEL, .data = &run,
                                          .write = write_case, .restore = check_case });
  toy_bring_up (store, "room");
  svl_store_evict_level (store, "room");
  toy_bring_up (store, "room");

  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    /* Read in place. */
    svl_store_set_scene (store, "room");
    toy_save (store, test_path ("slot"), format);
    toy_load (store, test_path ("slot"));

    /* Kept through a save in each format, and read from what was kept. */
    for (guint other = 0; other < TOY_N_FORMATS; other++) {
      g_test_message ("From format %u to %u", format, other);
      svl_store_set_scene (store, NULL);
      toy_save (store, test_path ("slot"), format);
      toy_load (store, test_path ("slot"));
      toy_save (store, test_path ("slot"), other);
      toy_load (store, test_path ("slot"));
      toy_bring_up (store, "room");
    }
  }
  g_assert_cmpuint (run.n_checks, ==, 1 + TOY_N_FORMATS * (1 + TOY_N_FORMATS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/records/any-string-comes-back", &(Case){ write_strings, check_strings },
                        run_case);
  g_test_add_data_func ("/records/any-number-comes-back-exactly",
                        &(Case){ write_numbers, check_numbers }, run_case);
  g_test_add_data_func ("/records/arrays-convert-and-keep-to-their-room",
                        &(Case){ write_arrays, check_arrays }, run_case);
  g_test_add_data_func ("/records/children-are-independent-and-never-missing",
                        &(Case){ write_children, check_children }, run_case);
  g_test_add_data_func ("/records/a-table-restores-a-struct-or-its-defaults",
                        &(Case){ write_structs, check_structs }, run_case);
  return g_test_run ();
}
