#include "shell/sidebar.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/browse/section-lookup.h"
#include "shell/requests.h"
#include "widgets/meter.h"
#include "widgets/rows.h"

#define NAME_CHARACTERS 200

struct _SvlSidebar {
  GtkBox parent_instance;

  GtkWidget *list;

  SvlSession *session;
  SvlRows *rows;
  GPtrArray *sections; /* The session's, by size, and last the folded one. */
  SvlSection *folded;  /* The small values, or NULL. */
};

G_DEFINE_FINAL_TYPE (SvlSidebar, svl_sidebar, GTK_TYPE_BOX)

static GtkWidget *
create_row (gpointer data)
{
  return svl_meter_new ();
}

static void
fill_row (GtkWidget *row, guint position, gpointer data)
{
  SvlSidebar *self = data;
  const SvlSection *section = g_ptr_array_index (self->sections, position);
  const SvlSection *largest = g_ptr_array_index (self->sections, 0);
  g_autofree char *name = svl_text_dup_preview (svl_text (section->name), NAME_CHARACTERS);
  g_autofree char *count = svl_format_count (section->nodes->len);
  g_autofree char *counted = g_strdup_printf ("%s × %s", name, count);
  g_autofree char *size = g_format_size (section->bytes);

  svl_meter_set (SVL_METER (row), section->nodes->len > 1 ? counted : name, size,
                 (double) section->bytes / (double) MAX (largest->bytes, 1));
}

static void
follow_selection (SvlSidebar *self)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  guint position;

  if (!svl_section_lookup (self->sections, document, svl_session_get_selection (self->session),
                           &position))
    position = SVL_NO_ROW;

  svl_rows_set_selected (self->rows, position);
  svl_rows_show_selected (self->rows, self->list, FALSE);
}

static int
compare_by_size (gconstpointer first, gconstpointer second)
{
  const SvlSection *a = *(SvlSection *const *) first, *b = *(SvlSection *const *) second;

  return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

static void
on_sections_changed (SvlSidebar *self)
{
  g_ptr_array_set_size (self->sections, 0);
  g_ptr_array_extend (self->sections, svl_session_get_sections (self->session), NULL, NULL);
  g_clear_pointer (&self->folded, svl_section_free);
  self->folded = svl_sections_fold (self->sections, svl_session_get_document (self->session),
                                    _ ("Small values"));
  g_ptr_array_sort (self->sections, compare_by_size);
  if (self->folded)
    g_ptr_array_add (self->sections, self->folded);

  svl_rows_set_count (self->rows, self->sections->len);
  svl_rows_refresh (self->rows);
  follow_selection (self);
}

static void
on_closing (SvlSidebar *self)
{
  svl_rows_set_count (self->rows, 0);
  g_ptr_array_set_size (self->sections, 0);
}

static void
on_picked (SvlSidebar *self)
{
  const SvlSection *section =
    g_ptr_array_index (self->sections, svl_rows_get_selected (self->rows));

  if (section == self->folded)
    svl_request_show_nodes (self->session, section->name, section->nodes);
  else
    svl_session_select (self->session, g_array_index (section->nodes, SvlNode, 0));
}

static void
on_activated (SvlSidebar *self, guint position)
{
  const SvlSection *section = g_ptr_array_index (self->sections, position);

  svl_request_reveal (self->session, g_array_index (section->nodes, SvlNode, 0));
}

static void
svl_sidebar_finalize (GObject *object)
{
  SvlSidebar *self = SVL_SIDEBAR (object);

  g_object_unref (self->rows);
  g_ptr_array_unref (self->sections);
  g_clear_pointer (&self->folded, svl_section_free);

  G_OBJECT_CLASS (svl_sidebar_parent_class)->finalize (object);
}

static void
svl_sidebar_class_init (SvlSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_sidebar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSidebar, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
svl_sidebar_init (SvlSidebar *self)
{
  g_autoptr (GtkListItemFactory) factory = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));

  self->sections = g_ptr_array_new ();
  self->rows = svl_rows_new ();
  factory = svl_rows_create_factory (self->rows, create_row, fill_row, self);
  g_object_set (self->list, "model", self->rows, "factory", factory, NULL);
  g_signal_connect_swapped (self->rows, "picked", G_CALLBACK (on_picked), self);
}

GtkWidget *
svl_sidebar_new (SvlSession *session)
{
  SvlSidebar *self = g_object_new (SVL_TYPE_SIDEBAR, NULL);

  self->session = session;
  svl_session_observe (session, "closing", G_CALLBACK (on_closing), self);
  svl_session_observe (session, "notify::sections", G_CALLBACK (on_sections_changed), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (follow_selection), self);
  return GTK_WIDGET (self);
}
