#include "browse/browse-panes.h"

#include <glib/gi18n.h>

#include "browse/find-panel.h"
#include "browse/review-panel.h"
#include "browse/saves-panel.h"
#include "widgets/properties.h"

#define UPPER_SHARE 0.58

struct _SvlBrowsePanes {
  AdwBin parent_instance;

  GtkPaned *split;
  GtkStack *content;
  SvlNodeTree *tree;
  SvlRecordTable *records;
  GtkStack *panel;
  SvlFindPanel *find;
  SvlReviewPanel *review;
  SvlSavesPanel *saves;

  SvlView *view;
  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlBrowsePanes, svl_browse_panes, ADW_TYPE_BIN)

static GParamSpec *folder_property;

static void
show_table (SvlBrowsePanes *self, gboolean is_shown)
{
  GActionMap *actions = G_ACTION_MAP (svl_view_get_actions (self->view));
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->content)) != NULL;

  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "table")),
                             g_variant_new_boolean (is_shown));
  gtk_stack_set_visible_child (self->content,
                               is_shown ? GTK_WIDGET (self->records) : GTK_WIDGET (self->tree));
  if (is_shown)
    return;

  svl_record_table_stop (self->records);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->tree));
}

static void
show_tree (SvlBrowsePanes *self)
{
  show_table (self, FALSE);
}

static void
on_table (GSimpleAction *action, GVariant *state, gpointer data)
{
  SvlBrowsePanes *self = data;
  SvlRecordList list;

  svl_request_show_view (self->session, "browse");

  if (!g_variant_get_boolean (state)) {
    show_tree (self);
  } else if (svl_record_list_find (svl_session_get_document (self->session),
                                   svl_session_get_selection (self->session), &list)) {
    svl_record_table_start (self->records, list);
    show_table (self, TRUE);
  } else {
    svl_request_toast (self->session, _ ("Select a list, or an item of one, to see it as a table"));
  }
}

static void
share_height (SvlBrowsePanes *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self->split));

  if (height > 0)
    gtk_paned_set_position (self->split, (int) (height * UPPER_SHARE));
}

static void
show_panel (SvlBrowsePanes *self, gpointer page)
{
  svl_request_show_view (self->session, "browse");
  if (!gtk_widget_get_visible (GTK_WIDGET (self->panel)))
    share_height (self);

  gtk_stack_set_visible_child (self->panel, page);
  gtk_widget_set_visible (GTK_WIDGET (self->panel), TRUE);
}

static void
close_panel (SvlBrowsePanes *self)
{
  /* A folder's saves stay until they are closed themselves. */
  gtk_stack_set_visible_child (self->panel, GTK_WIDGET (self->saves));
  gtk_widget_set_visible (GTK_WIDGET (self->panel),
                          svl_saves_panel_get_folder (self->saves) != NULL);
  svl_find_panel_stop (self->find);
}

static void
on_close_panel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (gtk_stack_get_visible_child (SVL_BROWSE_PANES (self)->content));
  close_panel (self);
}

/* NULL closes the list. */
static void
list_saves (SvlBrowsePanes *self, const char *folder)
{
  svl_saves_panel_set_folder (self->saves, folder);
  g_object_notify_by_pspec (G_OBJECT (self), folder_property);
  if (folder)
    show_panel (self, self->saves);
  close_panel (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_list_saves (GSimpleAction *action, GVariant *folder, gpointer self)
{
  list_saves (self, folder ? g_variant_get_bytestring (folder) : NULL);
}

static void
on_saves_beside (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *path = svl_view_get_state (SVL_BROWSE_PANES (self)->view)->path;
  g_autofree char *folder = g_file_test (path, G_FILE_TEST_IS_DIR) ? g_strdup (path)
                                                                   : g_path_get_dirname (path);

  list_saves (self, folder);
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlBrowsePanes *self = data;
  gboolean replaces = g_str_equal (g_action_get_name (G_ACTION (action)), "replace");

  /* From the table it goes to the filter first, and from there to the whole save. */
  if (!replaces && svl_record_table_focus_filter (self->records))
    return;

  show_panel (self, self->find);
  svl_find_panel_start (self->find, replaces);
}

static void
on_find_step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlBrowsePanes *self = data;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->find)))
    on_find (action, parameter, self);
  svl_find_panel_step (self->find,
                       g_str_equal (g_action_get_name (G_ACTION (action)), "find-previous"));
}

static void
on_review (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlBrowsePanes *self = data;

  svl_typing_flush (self->session);
  show_panel (self, self->review);
  gtk_widget_grab_focus (GTK_WIDGET (self->review));
}

static void
on_collapse_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlBrowsePanes *self = data;

  show_tree (self);
  svl_node_tree_collapse_all (self->tree);
}

void
svl_browse_panes_show_nodes (SvlBrowsePanes *self, const char *title, GArray *nodes)
{
  show_panel (self, self->find);
  svl_find_panel_list (self->find, title, nodes);
}

void
svl_browse_panes_reveal_selection (SvlBrowsePanes *self)
{
  show_tree (self);
  svl_node_tree_show_selection (self->tree);
  gtk_widget_grab_focus (GTK_WIDGET (self->tree));
}

static void
on_closing (SvlBrowsePanes *self)
{
  close_panel (self);
  show_tree (self);
}

static gboolean
svl_browse_panes_grab_focus (GtkWidget *widget)
{
  SvlBrowsePanes *self = SVL_BROWSE_PANES (widget);

  if (!svl_session_get_file (self->session))
    return gtk_widget_grab_focus (GTK_WIDGET (self->saves));
  return svl_find_panel_focus_selection (self->find) ||
         gtk_widget_grab_focus (gtk_stack_get_visible_child (self->content));
}

static void
svl_browse_panes_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, svl_browse_panes_get_folder (SVL_BROWSE_PANES (object)));
}

static void
svl_browse_panes_class_init (SvlBrowsePanesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->get_property = svl_browse_panes_get_property;
  widget_class->grab_focus = svl_browse_panes_grab_focus;

  folder_property = svl_readable_string ("folder");
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, folder_property);

  g_type_ensure (SVL_TYPE_FIND_PANEL);
  g_type_ensure (SVL_TYPE_NODE_TREE);
  g_type_ensure (SVL_TYPE_RECORD_TABLE);
  g_type_ensure (SVL_TYPE_REVIEW_PANEL);
  g_type_ensure (SVL_TYPE_SAVES_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/browse-panes.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, split);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, content);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, tree);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, records);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, panel);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, find);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, review);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowsePanes, saves);
}

static void
svl_browse_panes_init (SvlBrowsePanes *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_browse_panes_set_up (SvlBrowsePanes *self, SvlView *view)
{
  static const GActionEntry actions[] = {
    { "close-folder", on_list_saves },
    { "close-panel", on_close_panel },
    { "collapse-all", on_collapse_all },
    { "find", on_find },
    { "find-next", on_find_step },
    { "find-previous", on_find_step },
    { "list-saves", on_list_saves, "ay" },
    { "replace", on_find },
    { "review", on_review },
    { "saves-beside", on_saves_beside },
    { "table", NULL, NULL, "false", on_table },
  };

  self->view = view;
  self->session = svl_view_get_session (view);
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, self->session, "has-save", "collapse-all", "find", "find-next",
                         "find-previous", "review", "saves-beside", "table", NULL);
  svl_view_bind_actions (view, self->session, "editable", "replace", NULL);
  g_object_bind_property (self->session, "has-save", self->content, "visible",
                          G_BINDING_SYNC_CREATE);

  /* The tree is first to hear of a change, so that its rows are never another revision's. */
  svl_node_tree_set_session (self->tree, self->session);
  svl_review_panel_set_session (self->review, self->session);
  svl_saves_panel_set_session (self->saves, self->session);
  svl_record_table_set_session (self->records, self->session);
  svl_find_panel_set_session (self->find, self->session);

  g_signal_connect_swapped (self->records, "left", G_CALLBACK (show_tree), self);
  g_signal_connect_swapped (self->content, "show", G_CALLBACK (share_height), self);
  svl_session_observe (self->session, "closing", G_CALLBACK (on_closing), self);
}

SvlNodeTree *
svl_browse_panes_get_tree (SvlBrowsePanes *self)
{
  return self->tree;
}

SvlRecordTable *
svl_browse_panes_get_table (SvlBrowsePanes *self)
{
  return self->records;
}

SvlNodeList *
svl_browse_panes_get_matches (SvlBrowsePanes *self)
{
  return svl_find_panel_get_matches (self->find);
}

const char *
svl_browse_panes_get_folder (SvlBrowsePanes *self)
{
  return svl_saves_panel_get_folder (self->saves);
}
