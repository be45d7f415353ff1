#include "support/traces.h"

#include "support/scratch.h"

char *
test_make_trace (const char *events)
{
  int length = (int) strlen (events) - g_str_has_suffix (events, ",");

  return g_strdelimit (g_strdup_printf ("[%.*s]", length, events), "'", '"');
}

const char *
test_write_trace (const char *name, const char *events)
{
  g_autofree char *text = test_make_trace (events);

  return test_write (name, text);
}

void
test_append_events (const char *name, const char *events)
{
  g_autofree char *text = g_strdelimit (g_strdup (events), "'", '"');

  test_append_text (name, svl_text (text));
}

SvlProfile *
test_make_profile (const char *events)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = test_make_trace (events);
  g_autoptr (SvlTraceFile) file = svl_trace_file_parse (svl_text (text), "trace.json", &error);

  g_assert_no_error (error);
  g_assert_null (file->damage);
  return svl_profile_ref (file->profile);
}

SvlTraceFile *
test_open_trace (void)
{
  g_autoptr (GError) error = NULL;
  SvlTraceFile *file = svl_trace_file_open (test_path ("trace.json"), NULL, NULL, &error);

  g_assert_no_error (error);
  return file;
}

GString *
test_make_long_trace (guint n_events)
{
  static const char *const stages[] = { "read", "parse", "hero", "level", "relink" };
  g_autoptr (GRand) random = g_rand_new_with_seed (n_events);
  GString *text = g_string_new ("[");
  unsigned long long now = 0;

  for (guint i = 0; i < n_events; i++) {
    int duration = g_rand_int_range (random, 10, 2000);
    guint section = i / 40 % 200;

    if (i % 5 == 0)
      g_string_append_printf (text, "{\"ph\":\"i\",\"name\":\"Frame\"");
    else
      g_string_append_printf (text,
                              "{\"ph\":\"X\",\"name\":\"part %u\",\"cat\":\"%s\",\"dur\":%d,"
                              "\"args\":{\"section\":\"part %u\",\"items\":%d}",
                              section, stages[section / 40], duration, section, duration / 10);
    g_string_append_printf (text, ",\"ts\":%llu,\"pid\":1,\"tid\":1}%s\n", now,
                            i + 1 < n_events ? "," : "]");
    now += (guint) duration;
  }
  return text;
}

char *
test_describe_frames (const SvlProfile *profile)
{
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < svl_profile_get_n_frames (profile); i++)
    g_string_append_printf (text, "%s%g", i > 0 ? " " : "", svl_profile_get_frame (profile, i)->ms);
  return g_string_free (text, FALSE);
}
