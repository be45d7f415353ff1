#include "sizes/kinds-page.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/sizes/kind-sizes.h"
#include "references/tracker.h"
#include "shell/requests.h"
#include "shell/services.h"
#include "widgets/table.h"

struct _SvlKindsPage {
  GtkBox parent_instance;

  GtkLabel *note;
  SvlTable *kinds;
  SvlTable *largest;

  SvlSession *session;
  SvlReferenceTracker *tracker; /* Found when the page is first shown. */
  SvlTreemap *treemap;
  SvlSizes *sizes;
  SvlKindSizes *shown;
};

enum {
  KIND_NAME,
  KIND_COUNT,
  KIND_TOTAL,
  KIND_OWN,
  KIND_EACH
};
enum {
  THING_LABEL,
  THING_KIND,
  THING_TOTAL
};

typedef struct {
  SvlSizes *sizes;
  SvlReferences *references;
} Order;

G_DEFINE_FINAL_TYPE (SvlKindsPage, svl_kinds_page, GTK_TYPE_BOX)

static const SvlKindSize *
get_kind (SvlKindsPage *self, guint row)
{
  return &svl_kind_sizes_get_kinds (self->shown, NULL)[row];
}

static guint32
get_largest (SvlKindsPage *self, guint row)
{
  return svl_kind_sizes_get_largest (self->shown, NULL)[row];
}

static const SvlThing *
get_thing (SvlKindsPage *self, guint32 index)
{
  return &svl_kind_sizes_get_things (self->shown, NULL)[index];
}

static double
get_kind_number (gpointer self, guint row, guint column)
{
  const SvlKindSize *kind = get_kind (self, row);

  if (column == KIND_COUNT)
    return kind->count;
  return (double) (column == KIND_OWN ? kind->own_bytes : kind->bytes) /
         (column == KIND_EACH ? kind->count : 1);
}

static double
get_kind_share (gpointer self, guint row, guint column)
{
  return get_kind_number (self, row, column) / MAX (get_kind_number (self, 0, column), 1);
}

static char *
dup_kind_text (gpointer self, guint row, guint column)
{
  guint64 number = (guint64) get_kind_number (self, row, column);

  if (column == KIND_NAME)
    return g_strdup (get_kind (self, row)->name);
  return column == KIND_COUNT ? svl_format_count (number) : g_format_size (number);
}

static double
get_thing_number (gpointer self, guint row, guint column)
{
  return (double) get_thing (self, get_largest (self, row))->bytes;
}

static char *
dup_thing_text (gpointer data, guint row, guint column)
{
  SvlKindsPage *self = data;
  const SvlThing *thing = get_thing (self, get_largest (self, row));

  if (column == THING_LABEL)
    return svl_kind_sizes_dup_label (self->shown, get_largest (self, row));
  return column == THING_KIND ? g_strdup (get_kind (self, thing->kind)->name)
                              : g_format_size (thing->bytes);
}

static char *
dup_tile_name (gpointer self, guint32 item)
{
  return svl_kind_sizes_dup_item_name (((SvlKindsPage *) self)->shown, item);
}

static gboolean
is_in_save (SvlKindsPage *self, SvlNode node)
{
  return svl_document_contains (svl_session_get_document (self->session), node);
}

static void
browse_kind (SvlKindsPage *self, guint row)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint32 count;
  const SvlThing *things = svl_kind_sizes_get_things (self->shown, &count);

  for (guint32 i = 0; i < count; i++) {
    if (things[i].kind == row && is_in_save (self, things[i].node))
      g_array_append_val (nodes, things[i].node);
  }
  svl_request_show_nodes (self->session, get_kind (self, row)->name, nodes);
}

static void
on_tile_selected (SvlKindsPage *self, guint item)
{
  guint32 index = svl_kind_sizes_find_thing (self->shown, item);
  const SvlThing *thing = index != SVL_NO_INDEX ? get_thing (self, index) : NULL;

  svl_table_select_row (self->kinds, thing ? thing->kind : item > 0 ? item - 1 : SVL_NO_ROW);
  if (thing && is_in_save (self, thing->node))
    svl_session_select (self->session, thing->node);
}

static void
on_tile_activated (SvlKindsPage *self, guint item)
{
  guint32 index = svl_kind_sizes_find_thing (self->shown, item);

  if (index == SVL_NO_INDEX && item > 0)
    browse_kind (self, item - 1);
  else if (index != SVL_NO_INDEX && is_in_save (self, get_thing (self, index)->node))
    svl_request_reveal (self->session, get_thing (self, index)->node);
}

static void
on_kind_selected (SvlKindsPage *self, guint row)
{
  svl_treemap_reveal (self->treemap, row + 1);
}

static void
on_thing_selected (SvlKindsPage *self, guint row)
{
  guint32 item = svl_kind_sizes_get_item (self->shown, get_largest (self, row));

  on_tile_selected (self, item);
  svl_treemap_reveal (self->treemap, item);
}

static void
on_thing_activated (SvlKindsPage *self, guint row)
{
  on_tile_activated (self, svl_kind_sizes_get_item (self->shown, get_largest (self, row)));
}

/* Takes @sizes. @note stands in for the tables while they are empty. */
static void
show (SvlKindsPage *self, SvlKindSizes *sizes, const char *note)
{
  guint32 n_kinds = 0;
  guint32 n_largest = 0;

  svl_treemap_set_tree (self->treemap, NULL);
  svl_table_set_n_rows (self->kinds, 0);
  svl_table_set_n_rows (self->largest, 0);
  svl_free_on_worker (self->shown, (GDestroyNotify) svl_kind_sizes_free);

  self->shown = sizes;
  if (sizes) {
    svl_kind_sizes_get_kinds (sizes, &n_kinds);
    svl_kind_sizes_get_largest (sizes, &n_largest);
    svl_treemap_set_tree (self->treemap, svl_kind_sizes_get_tree (sizes));
  }
  svl_table_set_n_rows (self->kinds, n_kinds);
  svl_table_set_n_rows (self->largest, n_largest);
  gtk_label_set_text (self->note, note);
  gtk_widget_set_visible (GTK_WIDGET (self->note), n_kinds == 0);
}

static gpointer
sort_by_kind (gpointer input, const SvlProgress *progress, GError **error)
{
  const Order *order = input;

  return svl_kind_sizes_new (order->sizes, order->references, progress, error);
}

static void
on_sorted (gpointer self, gpointer order, gpointer result, const GError *error)
{
  show (self, result,
        result ? _ ("This save has no entities, and no lists of records.")
               : _ ("Measuring stopped before it was done."));
}

static void
free_order (gpointer data)
{
  Order *order = data;

  svl_free_on_worker (order->sizes, (GDestroyNotify) svl_sizes_unref);
  svl_free_on_worker (order->references, (GDestroyNotify) svl_references_unref);
  g_free (order);
}

static const SvlJobType sort_job = {
  .run = sort_by_kind,
  .done = on_sorted,
  .free_input = free_order,
  .free_result = (GDestroyNotify) svl_kind_sizes_free,
};

static void
catch_up (SvlKindsPage *self)
{
  Order order = { self->sizes };

  if (!self->sizes || !self->tracker || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  order.references = svl_reference_tracker_get_references (self->tracker);
  if (!order.references ||
      svl_references_get_document (order.references) !=
        svl_patterns_get_document (svl_sizes_get_patterns (self->sizes)) ||
      (self->shown && svl_kind_sizes_get_references (self->shown) == order.references))
    return;

  svl_sizes_ref (order.sizes);
  svl_references_ref (order.references);
  svl_jobs_start (svl_session_get_jobs (self->session), &sort_job, self, _ ("Measuring…"),
                  g_memdup2 (&order, sizeof order));
}

void
svl_kinds_page_set_sizes (SvlKindsPage *self, SvlSizes *sizes)
{
  svl_free_on_worker (self->sizes, (GDestroyNotify) svl_sizes_unref);
  self->sizes = sizes ? svl_sizes_ref (sizes) : NULL;
  svl_jobs_drop (svl_session_get_jobs (self->session), &sort_job, self);
  show (self, NULL, _ ("Measuring…"));
  catch_up (self);
}

static void
svl_kinds_page_map (GtkWidget *widget)
{
  SvlKindsPage *self = SVL_KINDS_PAGE (widget);

  GTK_WIDGET_CLASS (svl_kinds_page_parent_class)->map (widget);

  if (!self->tracker) {
    self->tracker = svl_service_lookup (self->session, SVL_TYPE_REFERENCE_TRACKER);
    g_signal_connect_object (self->tracker, "changed", G_CALLBACK (catch_up), self,
                             G_CONNECT_SWAPPED);
  }
  if (svl_reference_tracker_is_stopped (self->tracker))
    svl_reference_tracker_start (self->tracker);
  catch_up (self);
}

static void
svl_kinds_page_class_init (SvlKindsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = svl_kinds_page_map;

  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/sizes/kinds-page.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlKindsPage, note);
  gtk_widget_class_bind_template_child (widget_class, SvlKindsPage, kinds);
  gtk_widget_class_bind_template_child (widget_class, SvlKindsPage, largest);
  gtk_widget_class_bind_template_callback (widget_class, browse_kind);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_thing_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_thing_selected);
}

static void
svl_kinds_page_init (SvlKindsPage *self)
{
  static const SvlTableSource kinds = { dup_kind_text, get_kind_number, get_kind_share };
  static const SvlTableSource largest = { dup_thing_text, get_thing_number };

  gtk_widget_init_template (GTK_WIDGET (self));

  svl_table_set_source (self->kinds, _ ("Sizes by kind"), &kinds, self);
  svl_table_add_column (self->kinds, _ ("Kind"), 13, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->kinds, _ ("Count"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->kinds, _ ("Total"), 8, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->kinds, _ ("Own"), 8, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR);
  svl_table_add_column (self->kinds, _ ("Each"), 8, SVL_COLUMN_NUMBER);
  svl_table_sort (self->kinds, KIND_OWN, TRUE);

  svl_table_set_source (self->largest, _ ("Largest things"), &largest, self);
  svl_table_add_column (self->largest, _ ("Largest"), 16, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->largest, _ ("Kind"), 12, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->largest, _ ("Total"), 8, SVL_COLUMN_NUMBER);
  svl_table_sort (self->largest, THING_TOTAL, TRUE);
}

void
svl_kinds_page_set_up (SvlKindsPage *self, SvlSession *session, SvlTreemap *treemap)
{
  static const SvlTreemapSource source = { dup_tile_name };

  self->session = session;
  self->treemap = treemap;
  svl_treemap_set_source (treemap, _ ("Treemap of the bytes by kind"), &source, self);
  g_signal_connect_object (treemap, "item-selected", G_CALLBACK (on_tile_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (treemap, "item-activated", G_CALLBACK (on_tile_activated), self,
                           G_CONNECT_SWAPPED);
}
