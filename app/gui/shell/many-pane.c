#include "shell/many-pane.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "shell/bulk-edits.h"
#include "shell/edits.h"
#include "shell/requests.h"
#include "shell/typing.h"
#include "widgets/bindings.h"

struct _SvlManyPane {
  GtkBox parent_instance;

  GtkLabel *heading;
  GtkLabel *pattern;
  GtkWidget *setting;
  GtkLabel *setting_title;
  GtkWidget *field;
  GtkLabel *refusal;

  SvlSession *session;
  GArray *many;   /* The session's, when this was last filled. */
  GArray *values; /* Those of them that have a value. */
  gboolean is_typing;
};

G_DEFINE_FINAL_TYPE (SvlManyPane, svl_many_pane, GTK_TYPE_BOX)

static void
set_typing (SvlManyPane *self, gboolean is_typing, const GError *refusal)
{
  gtk_label_set_text (self->refusal, refusal ? refusal->message : "");
  if (self->is_typing != is_typing) {
    self->is_typing = is_typing;
    svl_typing_set_pending (self->session, is_typing);
  }
}

static void
on_typed (SvlManyPane *self)
{
  set_typing (self, self->values && *gtk_editable_get_text (GTK_EDITABLE (self->field)), NULL);
}

/* As in a spreadsheet, "=" starts an expression, and an apostrophe before it makes it text. */
static gboolean
commit (SvlManyPane *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->field)));
  g_autoptr (GError) error = NULL;
  SvlBulkRequest request = {
    { *text == '=' ? SVL_BULK_COMPUTE : SVL_BULK_SET, 0, svl_session_get_pattern (self->session),
      text + (*text == '=' || g_str_has_prefix (text, "'=")) },
    self->values,
  };

  set_typing (self, FALSE, NULL);
  if (!svl_bulk_edits_request (self->session, &request, &error))
    set_typing (self, TRUE, error);
  return error == NULL;
}

static void
on_enter (SvlManyPane *self)
{
  if (commit (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-view", NULL);
}

static void
flush (SvlManyPane *self)
{
  if (self->is_typing)
    commit (self);
}

static void
on_cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_editable_set_text (GTK_EDITABLE (SVL_MANY_PANE (widget)->field), "");
  gtk_widget_activate_action (widget, "win.focus-view", NULL);
}

static void
show_counts (SvlManyPane *self)
{
  g_autofree char *all = svl_format_count (self->many->len);
  g_autofree char *values = svl_format_count (self->values->len);
  g_autofree char *heading =
    g_strdup_printf (ngettext ("%s Selected", "%s Selected", self->many->len), all);
  g_autofree char *title =
    g_strdup_printf (ngettext ("Set %s Value To", "Set %s Values To", self->values->len), values);
  const char *pattern = svl_session_get_pattern (self->session);

  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->setting_title, title);
  gtk_label_set_text (self->pattern, pattern ? pattern : "");
  gtk_widget_set_visible (self->setting,
                          self->values->len > 0 && svl_session_is_editable (self->session));
}

static void
update (SvlManyPane *self)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  GArray *many = svl_session_get_many (self->session);

  if (many == self->many)
    return;
  if (self->is_typing)
    svl_request_toast (self->session,
                       _ ("The typed value was not set, because the selection changed"));

  g_clear_pointer (&self->many, g_array_unref);
  g_clear_pointer (&self->values, g_array_unref);
  gtk_editable_set_text (GTK_EDITABLE (self->field), "");
  if (!many)
    return;

  self->many = g_array_ref (many);
  self->values = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  for (guint i = 0; i < many->len; i++)
    if (svl_node_has_value (document, g_array_index (many, SvlNode, i)))
      g_array_append_val (self->values, g_array_index (many, SvlNode, i));
  show_counts (self);
}

static gboolean
svl_many_pane_grab_focus (GtkWidget *widget)
{
  SvlManyPane *self = SVL_MANY_PANE (widget);

  if (!gtk_widget_get_visible (self->setting) || !gtk_widget_grab_focus (self->field))
    return FALSE;
  gtk_editable_select_region (GTK_EDITABLE (self->field), 0, -1);
  return TRUE;
}

static void
svl_many_pane_finalize (GObject *object)
{
  SvlManyPane *self = SVL_MANY_PANE (object);

  g_clear_pointer (&self->many, g_array_unref);
  g_clear_pointer (&self->values, g_array_unref);

  G_OBJECT_CLASS (svl_many_pane_parent_class)->finalize (object);
}

static void
svl_many_pane_class_init (SvlManyPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_many_pane_finalize;
  widget_class->grab_focus = svl_many_pane_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/many-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlManyPane, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlManyPane, pattern);
  gtk_widget_class_bind_template_child (widget_class, SvlManyPane, setting);
  gtk_widget_class_bind_template_child (widget_class, SvlManyPane, setting_title);
  gtk_widget_class_bind_template_child (widget_class, SvlManyPane, field);
  gtk_widget_class_bind_template_child (widget_class, SvlManyPane, refusal);
  gtk_widget_class_bind_template_callback (widget_class, on_enter);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_install_action (widget_class, "many.cancel", NULL, on_cancel);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "many.cancel", NULL);
}

static void
svl_many_pane_init (SvlManyPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->pattern, self->pattern);
  svl_show_while_text (self->refusal, self->refusal);
  svl_flag_while_text (self->field, self->refusal);
}

void
svl_many_pane_set_session (SvlManyPane *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "notify::selection", G_CALLBACK (update), self);
  g_signal_connect_object (svl_typing_get (session), "flush", G_CALLBACK (flush), self,
                           G_CONNECT_SWAPPED);
}
