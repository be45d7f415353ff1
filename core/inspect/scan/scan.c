#include "inspect/scan/scan.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

#include "inspect/paths/path-find.h"
#include "inspect/references/check.h"
#include "inspect/rules/library.h"
#include "inspect/scan/listing.h"
#include "inspect/tables/sheet.h"

/* So that a folder of tiny files has progress too. */
#define BYTES_PER_FILE 4096

static const struct {
  const char *name;
  const char *title;
} statuses[] = {
  [SVL_SCAN_OK] = { "ok", N_ ("Intact") },
  [SVL_SCAN_DAMAGED] = { "damaged", N_ ("Damaged") },
  [SVL_SCAN_UNREADABLE] = { "unreadable", N_ ("Unreadable") },
};

/* What has become of one pattern, which may be a path in one format and not in another. */
typedef struct {
  gboolean was_understood;
  GError *mistake;
} Verdict;

typedef struct {
  const SvlScanOptions *options;
  guint n_patterns;
  SvlProgress quiet; /* Only cancels. */
  GAsyncQueue *finished;
  GMutex lock; /* Over the verdicts. */
  Verdict *verdicts;
} Scan;

const char *
svl_scan_status_get_name (SvlScanStatus status)
{
  return statuses[status].name;
}

const char *
svl_scan_status_get_title (SvlScanStatus status)
{
  return _ (statuses[status].title);
}

static GStrv
list_values (Scan *scan, guint index, const SvlDocument *document)
{
  g_autoptr (GError) mistake = NULL;
  g_autoptr (GArray) nodes = svl_document_find (document, scan->options->patterns[index], &mistake);
  GStrv values = g_new0 (char *, nodes ? nodes->len + 1 : 1);
  Verdict *verdict = &scan->verdicts[index];

  for (guint i = 0; nodes && i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);

    values[i] = svl_node_has_value (document, node)
                  ? svl_node_dup_value (document, node)
                  : g_strdup_printf ("%u", svl_node_get_n_children (document, node));
  }

  g_mutex_lock (&scan->lock);
  verdict->was_understood |= nodes && nodes->len > 0;
  if (!verdict->mistake)
    verdict->mistake = g_steal_pointer (&mistake);
  g_mutex_unlock (&scan->lock);
  return values;
}

static guint
count_findings (const Scan *scan, const SvlSaveFile *file)
{
  SvlDocument *document = svl_save_file_get_document (file);
  const SvlRules *given = scan->options->rules;
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (SvlReferences) references = NULL;
  g_autoptr (SvlCheck) check = NULL;

  /* Rules remember their matches in the last saves that they saw, so each save has a copy. */
  if (!scan->options->has_rules)
    rules = svl_rules_find_for (document, NULL);
  else if (given)
    rules = svl_rules_new_named (given, svl_rules_get_name (given));

  if (!(references = svl_references_new (document, rules, &scan->quiet, NULL)))
    return 0;
  check = svl_check_new (file, references, &(SvlCheckOptions){ .size_limit = G_MAXUINT64 });
  return check->findings->len;
}

static char *
dup_without_path (const char *message, const char *path)
{
  g_autofree char *prefix = g_strconcat (path, ": ", NULL);

  return g_utf8_make_valid (message + (g_str_has_prefix (message, prefix) ? strlen (prefix) : 0),
                            -1);
}

static void
judge (gpointer data, gpointer user_data)
{
  SvlScanRow *row = data;
  Scan *scan = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlSaveFile) file =
    svl_progress_update (&scan->quiet, 0, &error)
      ? svl_save_file_open (row->path, &scan->options->open, &scan->quiet, &error)
      : NULL;

  if (file) {
    row->status = svl_save_file_get_damage (file) ? SVL_SCAN_DAMAGED : SVL_SCAN_OK;
    row->message = svl_save_file_dup_damage_message (file);
    row->format = g_strdup (svl_save_file_get_format (file));
    row->description = svl_save_file_dup_description (file);
    row->n_findings = count_findings (scan, file);
  } else {
    row->status = SVL_SCAN_UNREADABLE;
    row->message = dup_without_path (error->message, row->path);
  }

  for (guint i = 0; i < scan->n_patterns; i++)
    g_ptr_array_add (row->values, file ? list_values (scan, i, svl_save_file_get_document (file))
                                       : g_new0 (char *, 1));
  g_async_queue_push (scan->finished, row);
}

static void
judge_all (Scan *scan, GPtrArray *rows, const SvlProgress *progress)
{
  GThreadPool *pool = g_thread_pool_new (judge, scan, (int) g_get_num_processors (), FALSE, NULL);
  guint64 total = 0, done = 0;

  xmlInitParser ();
  for (guint i = 0; i < rows->len; i++) {
    total += ((SvlScanRow *) rows->pdata[i])->bytes + BYTES_PER_FILE;
    g_thread_pool_push (pool, rows->pdata[i], NULL);
  }

  for (guint i = 0; i < rows->len; i++) {
    done += ((SvlScanRow *) g_async_queue_pop (scan->finished))->bytes + BYTES_PER_FILE;
    svl_progress_update (progress, (double) done / (double) total, NULL);
  }
  g_thread_pool_free (pool, FALSE, TRUE);
}

GPtrArray *
svl_scan (const char *const *paths,
          const SvlScanOptions *options,
          const SvlProgress *progress,
          GError **error)
{
  g_autoptr (GPtrArray) rows = svl_scan_rows_new ();
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  guint n_patterns = options->patterns ? g_strv_length ((GStrv) options->patterns) : 0;
  g_autofree Verdict *verdicts = g_new0 (Verdict, n_patterns);
  Scan scan = {
    options, n_patterns, { progress ? progress->cancellable : NULL }, finished, .verdicts = verdicts
  };
  gboolean is_done;

  for (; *paths; paths++)
    if (!svl_scan_list (*paths, rows, progress, error))
      return NULL;

  g_mutex_init (&scan.lock);
  judge_all (&scan, rows, progress);
  g_mutex_clear (&scan.lock);

  is_done = svl_progress_update (progress, 1, error);
  for (guint i = 0; i < n_patterns; i++) {
    if (is_done && verdicts[i].mistake && !verdicts[i].was_understood) {
      g_propagate_error (error, g_steal_pointer (&verdicts[i].mistake));
      is_done = FALSE;
    }
    g_clear_error (&verdicts[i].mistake);
  }
  return is_done ? g_steal_pointer (&rows) : NULL;
}

static void
add_count (SvlSheet *sheet, guint64 count)
{
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, count);

  svl_sheet_add_value (sheet, digits);
}

void
svl_scan_append_csv (const GPtrArray *rows, const char *const *patterns, GString *out)
{
  static const char *const headings[] = { "file", "format", "bytes", "status", "findings" };
  SvlSheet sheet = { out, ',' };

  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    svl_sheet_add_text (&sheet, headings[i]);
  for (; patterns && *patterns; patterns++)
    svl_sheet_add_text (&sheet, *patterns);
  svl_sheet_end_row (&sheet);

  for (guint i = 0; i < rows->len; i++) {
    const SvlScanRow *row = rows->pdata[i];
    g_autofree char *path = g_filename_display_name (row->path);

    svl_sheet_add_text (&sheet, path);
    svl_sheet_add_value (&sheet, row->format);
    add_count (&sheet, row->bytes);
    svl_sheet_add_text (&sheet, svl_scan_status_get_name (row->status));
    add_count (&sheet, row->n_findings);
    for (guint k = 0; k < row->values->len; k++) {
      g_autofree char *joined = g_strjoinv ("; ", row->values->pdata[k]);

      svl_sheet_add_value (&sheet, *joined ? joined : NULL);
    }
    svl_sheet_end_row (&sheet);
  }
}
