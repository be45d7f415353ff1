#include "browse/node-list.h"

#include <glib/gi18n.h>
#include <math.h>

#include "document/path.h"
#include "inspect/browse/caption.h"
#include "inspect/forms/stored-size.h"
#include "shell/requests.h"
#include "widgets/table.h"

enum {
  COLUMN_NAME,
  COLUMN_VALUE,
  COLUMN_RECORD,
  COLUMN_PATH,
  COLUMN_SIZE
};

struct _SvlNodeList {
  AdwBin parent_instance;

  SvlSession *session;
  SvlTable *table;
  GArray *nodes;
  char *pattern;
  gboolean is_picking;
  gboolean has_many;
};

G_DEFINE_FINAL_TYPE (SvlNodeList, svl_node_list, ADW_TYPE_BIN)

/* SVL_NO_NODE if the current revision lacks it. */
static SvlNode
get_node (SvlNodeList *self, guint row)
{
  SvlNode node = g_array_index (self->nodes, SvlNode, row);

  return svl_document_contains (svl_session_get_document (self->session), node) ? node
                                                                                : SVL_NO_NODE;
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  SvlNodeList *self = data;
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode node = get_node (self, row);
  const SvlRules *rules = svl_session_get_rules (self->session);

  if (node == SVL_NO_NODE)
    return column == COLUMN_NAME ? g_strdup (_ ("(removed)")) : NULL;

  switch (column) {
  case COLUMN_NAME:
    return svl_node_dup_display_name (document, node);
  case COLUMN_VALUE:
    return svl_node_dup_captioned_summary (document, node,
                                           svl_node_find_caption (document, rules, node));
  case COLUMN_RECORD:
    return svl_node_dup_enclosing_caption (document, rules, node);
  case COLUMN_PATH:
    return svl_node_dup_path (document, node);
  default:
    return g_format_size (svl_node_get_stored_size (document, node));
  }
}

static double
get_number (gpointer data, guint row, guint column)
{
  SvlNodeList *self = data;
  SvlNode node = get_node (self, row);

  if (node == SVL_NO_NODE)
    return NAN;
  return (double) svl_node_get_stored_size (svl_session_get_document (self->session), node);
}

static char *
dup_content (gpointer data, guint row, guint column, gboolean *is_number)
{
  SvlNodeList *self = data;
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode node = get_node (self, row);

  if (node != SVL_NO_NODE && column == COLUMN_SIZE) {
    *is_number = TRUE;
    return g_strdup_printf ("%" G_GUINT64_FORMAT, svl_node_get_stored_size (document, node));
  }
  if (node == SVL_NO_NODE || column != COLUMN_VALUE || !svl_node_has_value (document, node))
    return dup_text (self, row, column);

  *is_number = svl_node_get_value_type (document, node) == SVL_VALUE_NUMBER;
  return svl_node_dup_value (document, node);
}

/* Makes the session's selection that of the rows, which is none if they were all removed. */
static void
pick (SvlNodeList *self)
{
  g_autoptr (GArray) rows = svl_table_list_selected_rows (self->table);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  SvlNode lead = rows->len > 0 ? get_node (self, svl_table_get_selected_row (self->table))
                               : SVL_NO_NODE;

  for (guint i = 0; i < rows->len; i++) {
    SvlNode node = get_node (self, g_array_index (rows, guint, i));

    if (node != SVL_NO_NODE)
      g_array_append_val (nodes, node);
  }
  if (lead == SVL_NO_NODE && nodes->len > 0)
    lead = g_array_index (nodes, SvlNode, 0);

  self->is_picking = TRUE;
  svl_session_select_many (self->session, nodes, lead,
                           nodes->len == self->nodes->len ? self->pattern : NULL);
  self->is_picking = FALSE;
  self->has_many = nodes->len > 1;
}

static void
on_selection_changed (SvlNodeList *self)
{
  guint row = svl_table_get_selected_row (self->table);
  g_autoptr (GtkBitset) only = NULL;

  if (self->is_picking || !self->has_many)
    return;

  only = gtk_bitset_new_range (row, 1);
  svl_table_select_rows (self->table, row, only);
  self->has_many = FALSE;
}

/* The keys act on the session's selection, which may have moved on since a row was picked. */
static gboolean
on_key (SvlNodeList *self, guint key, guint code, GdkModifierType state)
{
  gboolean is_command = key == GDK_KEY_Delete || key == GDK_KEY_Insert ||
                        state & (GDK_CONTROL_MASK | GDK_ALT_MASK);

  if (is_command && !self->has_many)
    pick (self);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
svl_node_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (SVL_NODE_LIST (widget)->table));
}

static void
on_row_activated (SvlNodeList *self, guint row)
{
  if (get_node (self, row) != SVL_NO_NODE)
    svl_request_reveal (self->session, get_node (self, row));
}

static void
update_rows (SvlNodeList *self)
{
  svl_table_set_n_rows (self->table, self->nodes->len);
}

static void
svl_node_list_finalize (GObject *object)
{
  g_array_unref (SVL_NODE_LIST (object)->nodes);
  g_free (SVL_NODE_LIST (object)->pattern);

  G_OBJECT_CLASS (svl_node_list_parent_class)->finalize (object);
}

static void
svl_node_list_class_init (SvlNodeListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_node_list_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = svl_node_list_grab_focus;
}

static void
svl_node_list_init (SvlNodeList *self)
{
  static const SvlTableSource source = { dup_text, get_number, .dup_content = dup_content };

  self->nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  self->table = svl_table_new ();
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));

  svl_table_set_source (self->table, _ ("Results"), &source, self);
  svl_table_set_selects (self->table, SVL_SELECTS_ROWS);
  svl_table_add_column (self->table, _ ("Name"), 11, SVL_COLUMN_TEXT);
  svl_table_add_column (self->table, _ ("Value"), 12, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("Record"), 12, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("Path"), 14, SVL_COLUMN_EXPAND | SVL_COLUMN_PATH);
  svl_table_add_column (self->table, _ ("Size"), 8, SVL_COLUMN_NUMBER);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (pick), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (on_row_activated), self);
}

void
svl_node_list_set_session (SvlNodeList *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "closing", G_CALLBACK (svl_node_list_clear), self);
  svl_session_observe (session, "notify::document", G_CALLBACK (update_rows), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (on_selection_changed), self);
}

void
svl_node_list_clear (SvlNodeList *self)
{
  svl_table_set_n_rows (self->table, 0);
  g_array_set_size (self->nodes, 0);
  g_clear_pointer (&self->pattern, g_free);
  self->has_many = FALSE;
}

void
svl_node_list_append (SvlNodeList *self, const GArray *nodes)
{
  if (nodes->len == 0)
    return;

  g_array_append_vals (self->nodes, nodes->data, nodes->len);
  update_rows (self);
}

guint
svl_node_list_get_count (SvlNodeList *self)
{
  return self->nodes->len;
}

void
svl_node_list_put_first (SvlNodeList *self, const GArray *nodes)
{
  g_autoptr (GHashTable) moved = g_hash_table_new (NULL, NULL);
  guint end = self->nodes->len;

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (moved, GUINT_TO_POINTER (g_array_index (nodes, SvlNode, i)));
  for (guint i = end; i-- > 0;)
    if (!g_hash_table_contains (moved, GUINT_TO_POINTER (g_array_index (self->nodes, SvlNode, i))))
      g_array_index (self->nodes, SvlNode, --end) = g_array_index (self->nodes, SvlNode, i);
  for (guint i = 0; i < end; i++)
    g_array_index (self->nodes, SvlNode, i) = g_array_index (nodes, SvlNode, i);
  update_rows (self);
}

void
svl_node_list_add_actions (SvlNodeList *self, GMenuModel *menu, GtkEventController *keys)
{
  GtkEventController *first =
    g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  svl_table_add_menu (self->table, menu);
  g_signal_connect_swapped (first, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), first);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

void
svl_node_list_select_all (SvlNodeList *self, const char *pattern)
{
  if (!self->pattern)
    self->pattern = g_strdup (pattern);
  svl_table_select_all (self->table);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

gboolean
svl_node_list_has_many (SvlNodeList *self)
{
  return self->has_many;
}

gboolean
svl_node_list_has_selection (SvlNodeList *self)
{
  return svl_table_get_selected_row (self->table) != SVL_NO_ROW;
}

void
svl_node_list_select (SvlNodeList *self, SvlNode node)
{
  for (guint row = 0; row < self->nodes->len; row++) {
    if (g_array_index (self->nodes, SvlNode, row) == node) {
      svl_table_select_row (self->table, row);
      pick (self);
      return;
    }
  }
}

void
svl_node_list_step (SvlNodeList *self, gboolean backward)
{
  guint count = self->nodes->len;
  guint position = svl_table_get_selected_position (self->table);

  if (count == 0)
    return;

  if (position == SVL_NO_ROW)
    position = backward ? count - 1 : 0;
  else
    position = (position + (backward ? count - 1 : 1)) % count;

  svl_table_select_row (self->table, svl_table_get_row_at (self->table, position));
  pick (self);
}
