#include "sizes/reporter.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "compare/compare.h"
#include "inspect/report/report.h"
#include "inspect/saves/backups.h"
#include "references/tracker.h"
#include "shell/edit-queue.h"
#include "shell/save-snapshot.h"
#include "widgets/dialogs.h"

#define PATH_KEY "svl-report-path"

typedef struct {
  SvlSaveSnapshot *revision;
  SvlRules *rules;
  SvlReferences *references; /* NULL unless those of the revision are at hand. */
  SvlReferences *old;
  char *old_name;
  char *path;
} Order;

static void
free_order (gpointer data)
{
  Order *order = data;

  svl_save_snapshot_free (order->revision);
  g_clear_pointer (&order->rules, svl_rules_unref);
  svl_free_on_worker (order->references, (GDestroyNotify) svl_references_unref);
  svl_free_on_worker (order->old, (GDestroyNotify) svl_references_unref);
  g_free (order->old_name);
  g_free (order->path);
  g_free (order);
}

static gpointer
write_report (gpointer input, const SvlProgress *progress, GError **error)
{
  Order *order = input;
  g_autofree char *page = NULL;

  if (svl_save_file_is_at (order->revision->file, order->path)) {
    svl_fail (error, SVL_ERROR_REFUSED, _ ("%s: The report would be written over this save."),
              order->path);
    return NULL;
  }
  if (!order->references)
    order->references =
      svl_references_new (order->revision->document, order->rules, progress, error);
  if (order->references)
    page = svl_report_dup_html (
      &(SvlReportSubject){ order->revision->file, order->references, order->old, order->old_name },
      progress, error);
  return page && svl_write_file_with_backup (order->path, svl_text (page), NULL, error) ? order
                                                                                        : NULL;
}

static void
on_written (gpointer view, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((const Order *) input)->path);

  if (error)
    svl_request_report (svl_view_get_session (view), _ ("Could Not Export the Report"), error);
  else
    svl_request_toast (svl_view_get_session (view), _ ("Exported “%s”"), name);
}

static const SvlJobType report_job = {
  .run = write_report,
  .done = on_written,
  .free_input = free_order,
};

static void
start (gpointer view, gboolean all_made)
{
  SvlSession *session = svl_view_get_session (view);
  SvlReferenceTracker *tracker = svl_service_lookup (session, SVL_TYPE_REFERENCE_TRACKER);
  SvlCompare *compare = svl_service_lookup (session, SVL_TYPE_COMPARE);
  SvlComparison *comparison = svl_compare_get_comparison (compare);
  Order order = { .path = g_object_steal_data (view, PATH_KEY) };

  if (!order.path || !svl_session_get_file (session)) {
    g_free (order.path);
    return;
  }

  order.revision = svl_save_snapshot_new (session);
  order.rules = svl_rules_ref (svl_session_get_rules (session));
  if (svl_reference_tracker_is_current (tracker))
    order.references = svl_references_ref (svl_reference_tracker_get_references (tracker));
  if (comparison) {
    order.old = svl_references_ref (svl_comparison_get_references (comparison, SVL_OLD));
    order.old_name = g_strdup (svl_compare_get_name (compare));
  }
  svl_jobs_start (svl_session_get_jobs (session), &report_job, view, _ ("Making the report…"),
                  g_memdup2 (&order, sizeof order));
}

static void
on_path_chosen (gpointer view, const char *path)
{
  if (path) {
    g_object_set_data_full (view, PATH_KEY, g_strdup (path), g_free);
    svl_edit_queue_wait (svl_session_get_queue (svl_view_get_session (view)), start, view);
  }
}

static void
on_report (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  const SvlSaveFile *file = svl_session_get_file (svl_view_get_session (view));
  g_autofree char *path = g_strconcat (svl_save_file_get_path (file), "-report.html", NULL);

  svl_choose (view, SVL_CHOOSE_DESTINATION, _ ("Export Report"), path, on_path_chosen, view);
}

static void
update_action (SvlView *view)
{
  svl_view_set_action_enabled (view, "report",
                               svl_session_get_file (svl_view_get_session (view)) != NULL);
}

void
svl_view_add_report_action (SvlView *view)
{
  static const GActionEntry actions[] = { { "report", on_report } };

  svl_view_add_actions (view, actions, G_N_ELEMENTS (actions));
  g_menu_append (svl_view_get_menu (view, SVL_MENU_PRIMARY), _ ("Export _Report…"), "sizes.report");
  svl_session_observe (svl_view_get_session (view), "opened", G_CALLBACK (update_action), view);
  update_action (view);
}
