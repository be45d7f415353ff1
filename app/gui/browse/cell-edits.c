#include "browse/cell-edits.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/units.h"
#include "inspect/browse/cells.h"
#include "shell/bulk-edits.h"
#include "shell/edits.h"
#include "shell/requests.h"

typedef struct {
  SvlSession *session;
  SvlCells *cells;
  char *value;
} Work;

SvlCells *
svl_cells_new (SvlRecordGrid *grid)
{
  SvlCells cells = { svl_records_ref (svl_record_grid_get_records (grid)),
                     svl_table_list_selected_rows (svl_record_grid_get_table (grid)),
                     svl_record_grid_get_current_field (grid) };

  return g_memdup2 (&cells, sizeof cells);
}

static SvlCells *
copy_cells (const SvlCells *cells)
{
  SvlCells copy = { svl_records_ref (cells->records), g_array_ref (cells->rows), cells->field };

  return g_memdup2 (&copy, sizeof copy);
}

void
svl_cells_free (SvlCells *cells)
{
  svl_records_unref (cells->records);
  g_array_unref (cells->rows);
  g_free (cells);
}

static guint
get_row (const SvlCells *cells, guint index)
{
  return g_array_index (cells->rows, guint, index);
}

static SvlNode
find_cell (const SvlCells *cells, const SvlDocument *document, guint index)
{
  return svl_records_find_cell (cells->records, document, get_row (cells, index), cells->field);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  svl_cells_free (work->cells);
  g_free (work->value);
  g_free (work);
}

static void
set (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  const Work *work = data;
  const SvlCells *cells = work->cells;
  SvlNode first = find_cell (cells, result->base, 0);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (SvlEdit) edit = svl_edit_new (result->base);
  guint count = cells->rows->len - (work->value ? 0 : 1);
  g_autofree char *number = svl_format_count (count);
  SvlText value;

  if (!work->value && first == SVL_NO_NODE) {
    svl_fail (error, SVL_ERROR_REFUSED, _ ("The first cell is empty"));
    return;
  }

  value = work->value ? svl_text (work->value) : svl_node_get_value (result->base, first, scratch);
  for (guint i = cells->rows->len - count; i < cells->rows->len; i++)
    if (!svl_progress_update (progress, (double) i / cells->rows->len, error) ||
        !svl_records_set_cell (cells->records, edit, get_row (cells, i), cells->field, value,
                               error))
      return;

  result->revision = svl_edit_commit (edit);
  result->message = g_strdup_printf (ngettext ("%s cell set", "%s cells set", count), number);
}

static gboolean
approve (gpointer data, const SvlEditResult *result)
{
  const Work *work = data;

  return svl_addins_approve (work->session, &(SvlEditRequest){ SVL_EDIT_OTHER }, result);
}

/* Those that are not empty, as an array of SvlNode. */
static GArray *
list_nodes (const SvlCells *cells, const SvlDocument *document)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  for (guint i = 0; i < cells->rows->len; i++) {
    SvlNode cell = find_cell (cells, document, i);

    if (cell != SVL_NO_NODE)
      g_array_append_val (nodes, cell);
  }
  return nodes;
}

gboolean
svl_cells_set (const SvlCells *cells, SvlSession *session, const char *value, GError **error)
{
  static const SvlEditType type = { set, approve, work_free };
  g_autoptr (GArray) nodes = list_nodes (cells, svl_session_get_document (session));
  SvlBulkRequest bulk = { { SVL_BULK_SET, 0, svl_session_get_pattern (session), value }, nodes };
  Work work = { session };

  if (value && nodes->len == cells->rows->len && nodes->len > 1)
    return svl_bulk_edits_request (session, &bulk, error);
  if (value && nodes->len == cells->rows->len)
    return svl_edits_request (
      session, &(SvlEditRequest){ SVL_EDIT_SET_VALUE, g_array_index (nodes, SvlNode, 0), value },
      error);

  work.cells = copy_cells (cells);
  work.value = g_strdup (value);
  return svl_edit_queue_add (svl_session_get_queue (session), &type, g_memdup2 (&work, sizeof work),
                             svl_edits_judge_count (cells->rows->len), error);
}

void
svl_cells_remove (const SvlCells *cells, SvlSession *session)
{
  g_autoptr (GArray) nodes = list_nodes (cells, svl_session_get_document (session));
  const char *title = svl_records_get_field (cells->records, cells->field)->short_title;
  SvlNode record = svl_records_get_record (cells->records, get_row (cells, 0));
  g_autofree char *number = NULL;
  g_autofree char *message = NULL;

  number = svl_format_count (nodes->len);
  message = g_strdup_printf (
    ngettext ("“%s” removed from %s record", "“%s” removed from %s records", nodes->len), title,
    number);
  if (nodes->len > 0)
    svl_bulk_edits_request (
      session,
      &(SvlBulkRequest){
        { SVL_BULK_REMOVE, 0, svl_session_get_pattern (session) }, nodes, message, &record },
      NULL);
  else
    svl_request_toast (session, _ ("The cell is empty; Ctrl+Delete removes the record"));
}

void
svl_cells_remove_records (const SvlCells *cells, SvlSession *session)
{
  guint count = cells->rows->len;
  g_autoptr (GArray) nodes = g_array_sized_new (FALSE, FALSE, sizeof (SvlNode), count);
  g_autofree char *number = svl_format_count (count);
  g_autofree char *message =
    g_strdup_printf (ngettext ("%s record removed", "%s records removed", count), number);

  for (guint i = 0; i < count; i++) {
    SvlNode record = svl_records_get_record (cells->records, get_row (cells, i));

    g_array_append_val (nodes, record);
  }
  svl_bulk_edits_request (
    session,
    &(SvlBulkRequest){ { SVL_BULK_REMOVE, 0, svl_session_get_pattern (session) }, nodes, message },
    NULL);
}
