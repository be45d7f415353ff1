#include "widgets/options.h"

#include "widgets/dialogs.h"

#define MAX_HEIGHT 260

struct _SvlOptions {
  AdwBin parent_instance;

  GtkListBox *list;
  GtkCheckButton *first;
  const char *id;

  SvlPickedFunc picked;
  GWeakRef owner;
};

G_DEFINE_FINAL_TYPE (SvlOptions, svl_options, ADW_TYPE_BIN)

static void
on_toggled (SvlOptions *self, GtkCheckButton *check)
{
  if (gtk_check_button_get_active (check))
    self->id = g_object_get_data (G_OBJECT (check), "id");
}

static void
on_answered (gpointer data, const char *answer)
{
  SvlOptions *self = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&self->owner);

  if (owner && g_str_equal (answer, "pick"))
    self->picked (owner, self->id);
}

static void
svl_options_finalize (GObject *object)
{
  g_weak_ref_clear (&SVL_OPTIONS (object)->owner);

  G_OBJECT_CLASS (svl_options_parent_class)->finalize (object);
}

static void
svl_options_class_init (SvlOptionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_options_finalize;
}

static void
svl_options_init (SvlOptions *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                             GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  gtk_widget_add_css_class (GTK_WIDGET (self), "svl-options");

  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER,
                                                   "propagate-natural-height", TRUE,
                                                   "max-content-height", MAX_HEIGHT, NULL));
}

SvlOptions *
svl_options_new (void)
{
  return g_object_new (SVL_TYPE_OPTIONS, NULL);
}

void
svl_options_add (SvlOptions *self, const char *id, const char *title, const char *detail)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *detail_markup = g_markup_escape_text (detail ? detail : "", -1);
  GtkCheckButton *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                    detail_markup, "activatable-widget", check, NULL);

  g_object_set_data_full (G_OBJECT (check), "id", g_strdup (id), g_free);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  adw_action_row_add_prefix (row, GTK_WIDGET (check));
  gtk_list_box_append (self->list, GTK_WIDGET (row));

  if (self->first) {
    gtk_check_button_set_group (check, self->first);
  } else {
    self->first = check;
    gtk_check_button_set_active (check, TRUE);
  }
}

void
svl_options_ask (SvlOptions *self,
                 GtkWidget *parent,
                 const char *heading,
                 const char *body,
                 const char *verb,
                 SvlPickedFunc picked,
                 gpointer owner)
{
  const SvlAnswer answers[] = { { "pick", verb, SVL_ANSWER_SUGGESTED }, { NULL } };

  self->picked = picked;
  g_weak_ref_init (&self->owner, owner);
  svl_ask (parent, heading, body, GTK_WIDGET (self), answers, on_answered, self);
}
