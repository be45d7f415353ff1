#include "browse/node-tree.h"

#include <glib/gi18n.h>

#include "browse/parents-bar.h"
#include "browse/tree-row.h"
#include "inspect/browse/outline.h"
#include "inspect/browse/selection.h"
#include "shell/requests.h"
#include "widgets/rows.h"

struct _SvlNodeTree {
  AdwBin parent_instance;

  SvlSession *session;
  SvlOutline *outline;
  SvlRows *rows;
  GtkWidget *list;
  SvlParentsBar *parents;
  gboolean is_picking;
  gboolean is_fresh; /* It has yet to open the way to the sections. */
};

G_DEFINE_FINAL_TYPE (SvlNodeTree, svl_node_tree, ADW_TYPE_BIN)

static GtkWidget *
create_row (gpointer data)
{
  return svl_tree_row_new ();
}

static void
fill_row (GtkWidget *row, guint position, gpointer data)
{
  SvlNodeTree *self = data;
  guint depth;
  SvlNode node = svl_outline_get_node (self->outline, position, &depth);

  svl_tree_row_fill (SVL_TREE_ROW (row), self->session, node, depth,
                     svl_outline_is_expanded (self->outline, node));
}

static void
mark_selection (SvlNodeTree *self)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  g_autoptr (GArray) nodes = svl_session_list_selected (self->session);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  SvlNode closed = SVL_NO_NODE;

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    SvlNode parent = svl_node_get_parent (document, node);
    guint row;

    /* Most of a large selection is out of sight, which is quicker to tell than its row. */
    if (parent != SVL_NO_NODE &&
        (parent == closed || !svl_outline_is_expanded (self->outline, parent))) {
      closed = parent;
      continue;
    }
    row = svl_outline_find_row (self->outline, node);
    if (row != SVL_OUTLINE_NO_ROW)
      gtk_bitset_add (rows, row);
  }
  svl_rows_set_marked (
    self->rows, svl_outline_find_row (self->outline, svl_session_get_selection (self->session)),
    rows);
}

/* Catches the list up with the outline. Rows stay where they are, and get new content. */
static void
update_rows (SvlNodeTree *self)
{
  svl_rows_set_count (self->rows, svl_outline_get_n_rows (self->outline));
  mark_selection (self);
  svl_rows_refresh (self->rows);
}

static void
set_expanded (SvlNodeTree *self, SvlNode node, gboolean expanded)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode selection = svl_session_get_selection (self->session);

  if (!expanded && selection != SVL_NO_NODE && svl_node_is_within (document, selection, node))
    svl_session_select (self->session, node);

  svl_outline_set_expanded (self->outline, node, expanded);
  update_rows (self);
}

static void
toggle (SvlNodeTree *self, guint position)
{
  SvlNode node = svl_outline_get_node (self->outline, position, NULL);

  set_expanded (self, node, !svl_outline_is_expanded (self->outline, node));
}

static void
on_opened (SvlNodeTree *self)
{
  svl_rows_set_count (self->rows, 0);
  svl_free_on_worker (self->outline, (GDestroyNotify) svl_outline_free);
  self->outline = svl_outline_new (svl_session_get_document (self->session));
  self->is_fresh = TRUE;
}

static void
on_sections_changed (SvlNodeTree *self)
{
  if (!self->is_fresh)
    return;

  self->is_fresh = FALSE;
  svl_outline_open_sections (self->outline, svl_session_get_sections (self->session));
  update_rows (self);
  svl_rows_show_selected (self->rows, self->list, FALSE);
}

/* The rows of a save that has just opened are filled again once its sections are known. */
static void
refresh (SvlNodeTree *self)
{
  if (!self->is_fresh)
    svl_rows_refresh (self->rows);
}

static void
on_changed (SvlNodeTree *self)
{
  svl_outline_set_document (self->outline, svl_session_get_document (self->session));
  update_rows (self);
}

static void
select_nodes (SvlNodeTree *self, GArray *nodes, SvlNode lead)
{
  self->is_picking = TRUE;
  svl_session_select_many (self->session, nodes, lead, NULL);
  self->is_picking = FALSE;
}

static void
on_picked (SvlNodeTree *self)
{
  g_autoptr (GArray) rows = svl_rows_list_marked (self->rows);
  g_autoptr (GArray) nodes = g_array_sized_new (FALSE, FALSE, sizeof (SvlNode), rows->len);

  for (guint i = 0; i < rows->len; i++) {
    SvlNode node = svl_outline_get_node (self->outline, g_array_index (rows, guint, i), NULL);

    g_array_append_val (nodes, node);
  }
  select_nodes (self, nodes,
                svl_outline_get_node (self->outline, svl_rows_get_selected (self->rows), NULL));
}

/* All the rows of a tree would be the root and nothing more, so this takes one level of them. */
static void
on_select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlNodeTree *self = SVL_NODE_TREE (widget);
  SvlNode node = svl_session_get_selection (self->session);
  g_autoptr (GArray) peers =
    node == SVL_NO_NODE ? NULL
                        : svl_node_list_peers (svl_session_get_document (self->session), node);
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  for (guint i = 0; peers && i < peers->len; i++)
    if (svl_outline_find_row (self->outline, g_array_index (peers, SvlNode, i)) !=
        SVL_OUTLINE_NO_ROW)
      g_array_append_val (shown, g_array_index (peers, SvlNode, i));
  select_nodes (self, shown, node);
  mark_selection (self);
}

static void
on_activated (SvlNodeTree *self, guint position)
{
  SvlNode node = svl_outline_get_node (self->outline, position, NULL);

  svl_session_select (self->session, node);
  if (svl_node_get_first_child (svl_session_get_document (self->session), node) != SVL_NO_NODE)
    toggle (self, position);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.edit-value", NULL);
}

/* The row at a point of the list, with @x made relative to it. */
static SvlTreeRow *
pick_row (SvlNodeTree *self, double *x, double y)
{
  GtkWidget *row = gtk_widget_pick (self->list, *x, y, GTK_PICK_DEFAULT);

  if (!SVL_IS_TREE_ROW (row))
    return NULL;

  gtk_widget_translate_coordinates (self->list, row, *x, y, x, &y);
  return SVL_TREE_ROW (row);
}

static void
on_pressed (SvlNodeTree *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  SvlTreeRow *row = pick_row (self, &x, y);
  SvlNode target = row ? svl_tree_row_get_link_at (row, x) : SVL_NO_NODE;
  guint position = row ? svl_rows_get_cell_position (self->rows, GTK_WIDGET (row)) : SVL_NO_ROW;

  if (position == SVL_NO_ROW || (target == SVL_NO_NODE && !svl_tree_row_has_expander_at (row, x)))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (target == SVL_NO_NODE) {
    toggle (self, position);
  } else {
    svl_session_select (self->session, svl_outline_get_node (self->outline, position, NULL));
    svl_request_reveal (self->session, target);
  }
}

static void
on_motion (SvlNodeTree *self, double x, double y)
{
  SvlTreeRow *row = pick_row (self, &x, y);
  gboolean on_link = row && svl_tree_row_get_link_at (row, x) != SVL_NO_NODE;

  gtk_widget_set_cursor_from_name (self->list, on_link ? "pointer" : NULL);
}

static void
on_step_in (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlNodeTree *self = SVL_NODE_TREE (widget);
  SvlNode node = svl_session_get_selection (self->session);
  guint position = svl_rows_get_selected (self->rows);

  if (position == SVL_NO_ROW ||
      svl_node_get_first_child (svl_session_get_document (self->session), node) == SVL_NO_NODE)
    return;

  if (!svl_outline_is_expanded (self->outline, node))
    set_expanded (self, node, TRUE);
  else if (position + 1 < svl_node_tree_get_n_rows (self))
    svl_session_select (self->session, svl_outline_get_node (self->outline, position + 1, NULL));
}

static void
on_step_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlNodeTree *self = SVL_NODE_TREE (widget);
  SvlNode node = svl_session_get_selection (self->session);
  guint position = svl_rows_get_selected (self->rows);

  if (position == SVL_NO_ROW)
    return;

  if (svl_outline_is_expanded (self->outline, node))
    set_expanded (self, node, FALSE);
  else if (position > 0)
    svl_session_select (self->session,
                        svl_node_get_parent (svl_session_get_document (self->session), node));
}

static void
follow_selection (SvlNodeTree *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && !self->is_picking)
    svl_node_tree_show_selection (self);
}

static gboolean
svl_node_tree_grab_focus (GtkWidget *widget)
{
  SvlNodeTree *self = SVL_NODE_TREE (widget);

  svl_rows_show_selected (self->rows, self->list, TRUE);
  return gtk_widget_get_focus_child (widget) != NULL;
}

static void
svl_node_tree_dispose (GObject *object)
{
  SvlNodeTree *self = SVL_NODE_TREE (object);

  G_OBJECT_CLASS (svl_node_tree_parent_class)->dispose (object);

  g_clear_object (&self->rows);
  g_clear_pointer (&self->outline, svl_outline_free);
}

static void
svl_node_tree_class_init (SvlNodeTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = svl_node_tree_dispose;
  widget_class->grab_focus = svl_node_tree_grab_focus;

  g_type_ensure (SVL_TYPE_PARENTS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/node-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlNodeTree, list);
  gtk_widget_class_bind_template_child (widget_class, SvlNodeTree, parents);
  gtk_widget_class_bind_template_callback (widget_class, follow_selection);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_install_action (widget_class, "tree.select-all", NULL, on_select_all);
  gtk_widget_class_install_action (widget_class, "tree.step-in", NULL, on_step_in);
  gtk_widget_class_install_action (widget_class, "tree.step-out", NULL, on_step_out);
}

static void
svl_node_tree_init (SvlNodeTree *self)
{
  g_autoptr (GtkListItemFactory) factory = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));

  self->rows = svl_rows_new ();
  svl_rows_set_multiple (self->rows, TRUE);
  factory = svl_rows_create_factory (self->rows, create_row, fill_row, self);
  g_object_set (self->list, "model", self->rows, "factory", factory, NULL);
  g_signal_connect_swapped (self->rows, "picked", G_CALLBACK (on_picked), self);
}

void
svl_node_tree_set_session (SvlNodeTree *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "opened", G_CALLBACK (on_opened), self);
  svl_session_observe (session, "notify::document", G_CALLBACK (on_changed), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (follow_selection), self);
  svl_session_observe (session, "notify::sections", G_CALLBACK (on_sections_changed), self);
  svl_session_observe (session, "notify::saved-document", G_CALLBACK (refresh), self);
  svl_session_observe (session, "notify::rules", G_CALLBACK (refresh), self);
  svl_parents_bar_set_session (self->parents, session);
}

void
svl_node_tree_show_selection (SvlNodeTree *self)
{
  SvlNode selection = svl_session_get_selection (self->session);

  if (!self->outline)
    return;

  if (selection != SVL_NO_NODE)
    svl_outline_reveal (self->outline, selection);
  if (svl_outline_get_n_rows (self->outline) != svl_node_tree_get_n_rows (self))
    update_rows (self);
  else
    mark_selection (self);
  svl_rows_show_selected (self->rows, self->list, FALSE);
}

void
svl_node_tree_set_filter (SvlNodeTree *self, GArray *nodes)
{
  if (!self->outline)
    return;

  svl_outline_set_filter (self->outline, nodes);
  update_rows (self);
  svl_rows_show_selected (self->rows, self->list, FALSE);
}

void
svl_node_tree_redecorate (SvlNodeTree *self)
{
  svl_rows_refresh (self->rows);
}

void
svl_node_tree_collapse_all (SvlNodeTree *self)
{
  svl_session_select (self->session,
                      svl_document_get_root (svl_session_get_document (self->session)));
  svl_outline_collapse_all (self->outline);
  update_rows (self);
}

guint
svl_node_tree_get_n_rows (SvlNodeTree *self)
{
  return svl_rows_get_count (self->rows);
}
