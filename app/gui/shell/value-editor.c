#include "shell/value-editor.h"

#include <glib/gi18n.h>

#include "inspect/browse/payload.h"
#include "inspect/browse/summary.h"
#include "inspect/browse/typing.h"
#include "inspect/edit/changes.h"
#include "shell/bulk-edits.h"
#include "shell/edits.h"
#include "shell/requests.h"
#include "shell/typing.h"
#include "widgets/bindings.h"
#include "widgets/plain-text.h"

#define MAX_FIELD_BYTES 120
#define MAX_TYPED_BYTES 512
#define MAX_VALUE_BYTES (16 * 1024)

struct _SvlValueEditor {
  GtkBox parent_instance;

  GtkStack *editors;
  GtkWidget *field;
  GtkTextView *area;
  GtkSwitch *toggle;
  GtkLabel *toggle_text;
  GtkLabel *preview;
  GtkLabel *hint;
  GtkWidget *refusal;
  GtkLabel *refusal_text;
  GtkWidget *force;
  GtkWidget *original;
  GtkLabel *original_text;

  SvlSession *session;
  SvlNode node;
  gboolean is_filling;
  gboolean is_typing;
};

G_DEFINE_FINAL_TYPE (SvlValueEditor, svl_value_editor, GTK_TYPE_BOX)

static void
set_typing (SvlValueEditor *self, gboolean is_typing)
{
  if (self->is_typing == is_typing)
    return;

  self->is_typing = is_typing;
  svl_typing_set_pending (self->session, is_typing);
}

static gboolean
is_showing (SvlValueEditor *self, const char *editor)
{
  return g_str_equal (gtk_stack_get_visible_child_name (self->editors), editor);
}

/* Returns the name of the editor that suits the value. */
static const char *
fill_editor (SvlValueEditor *self, const SvlDocument *document)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *preview = svl_node_dup_value_preview (document, self->node);
  g_autofree char *text = NULL;
  g_autofree char *opposite = NULL;
  gboolean is_true;
  SvlText value;

  gtk_label_set_text (self->preview, preview);
  if (svl_node_get_raw_value (document, self->node).length > MAX_VALUE_BYTES)
    return "preview";

  value = svl_node_get_value (document, self->node, scratch);
  if (!g_utf8_validate_len (value.data, value.length, NULL))
    return "preview";

  text = svl_node_holds_bytes (document, self->node) ? svl_digits_dup_spaced (value)
                                                     : g_strndup (value.data, value.length);
  if (svl_node_get_value_type (document, self->node) == SVL_VALUE_BOOLEAN)
    opposite = svl_boolean_dup_opposite (g_strstrip (text), &is_true);
  if (opposite) {
    gtk_switch_set_active (self->toggle, is_true);
    gtk_label_set_text (self->toggle_text, text);
    return "toggle";
  }
  if (strlen (text) > MAX_FIELD_BYTES || strpbrk (text, "\r\n")) {
    svl_text_view_set_text (self->area, text, FALSE);
    return "area";
  }

  gtk_editable_set_text (GTK_EDITABLE (self->field), text);
  return "field";
}

static void
show_original (SvlValueEditor *self)
{
  const SvlDocument *saved = svl_session_get_saved_document (self->session);
  gboolean is_changed = svl_node_get_change (svl_session_get_document (self->session), saved,
                                             self->node) == SVL_CHANGE_VALUE;
  g_autofree char *value = is_changed ? svl_node_dup_summary (saved, self->node, SVL_NO_NODE)
                                      : NULL;
  g_autofree char *text = is_changed ? g_strdup_printf (_ ("Was “%s”"), value) : NULL;

  gtk_label_set_text (self->original_text, text ? text : "");
}

static void
show_refusal (SvlValueEditor *self, const GError *error)
{
  gtk_widget_set_visible (GTK_WIDGET (self->hint), !error && *gtk_label_get_text (self->hint));
  gtk_label_set_text (self->refusal_text, error ? error->message : "");
}

/* A picture, or many bytes, are better taken from a file. */
static gboolean
can_be_typed (const SvlDocument *document, SvlNode node)
{
  return svl_node_has_value (document, node) &&
         (!svl_node_has_payload (document, node) ||
          (svl_node_get_size (document, node) <= MAX_TYPED_BYTES &&
           !svl_node_get_picture_extension (document, node)));
}

static void
update (SvlValueEditor *self)
{
  SvlDocument *document = svl_session_get_document (self->session);
  g_autofree char *hint = NULL;
  gboolean is_editable = svl_session_is_editable (self->session);
  gboolean has_value;

  set_typing (self, FALSE);
  self->node = svl_session_get_selection (self->session);
  has_value = self->node != SVL_NO_NODE && can_be_typed (document, self->node);
  gtk_widget_set_visible (GTK_WIDGET (self), has_value);
  if (!has_value)
    return;

  self->is_filling = TRUE;
  gtk_stack_set_visible_child_name (self->editors, fill_editor (self, document));
  self->is_filling = FALSE;

  gtk_editable_set_editable (GTK_EDITABLE (self->field), is_editable);
  gtk_text_view_set_editable (self->area, is_editable);
  gtk_widget_set_sensitive (GTK_WIDGET (self->toggle), is_editable);
  hint = is_editable ? svl_node_dup_type_hint (document, self->node) : NULL;
  gtk_label_set_text (self->hint, hint ? hint : "");
  show_refusal (self, NULL);
  show_original (self);
}

/* A number can be given an expression, since it could not start with "=" otherwise. */
static gboolean
request_edit (SvlValueEditor *self, const SvlEditRequest *request, GError **error)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  SvlBulkRequest computation = { { SVL_BULK_COMPUTE, .text = request->text + 1 }, nodes };

  if (request->kind != SVL_EDIT_SET_VALUE || *request->text != '=' ||
      !svl_document_contains (document, self->node) ||
      svl_node_get_value_type (document, self->node) != SVL_VALUE_NUMBER)
    return svl_edits_request (self->session, request, error);

  g_array_append_val (nodes, self->node);
  return svl_bulk_edits_request (self->session, &computation, error);
}

static gboolean
commit (SvlValueEditor *self, SvlEditKind kind)
{
  g_autofree char *text = is_showing (self, "area")
                            ? svl_text_view_dup_text (self->area)
                            : g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->field)));
  SvlEditRequest request = { kind, self->node, text };
  g_autoptr (GError) error = NULL;

  set_typing (self, FALSE);
  if (!request_edit (self, &request, &error)) {
    set_typing (self, TRUE);
    show_refusal (self, error);
    gtk_widget_set_visible (self->force,
                            svl_node_takes_value (svl_session_get_document (self->session),
                                                  self->node, text, SVL_SET_FORCE));
    return FALSE;
  }

  update (self);
  return TRUE;
}

static gboolean
flush (SvlValueEditor *self)
{
  return !self->is_typing || commit (self, SVL_EDIT_SET_VALUE);
}

/* An edit that was waiting, or a save, leaves what is being typed alone. */
static void
on_revision_changed (SvlValueEditor *self)
{
  if (!self->is_typing)
    update (self);
}

static void
on_selection_changed (SvlValueEditor *self)
{
  if (self->node == svl_session_get_selection (self->session) && self->is_typing)
    return;

  if (self->is_typing && (gtk_widget_get_visible (self->refusal) || !flush (self)))
    svl_request_toast (self->session, _ ("The typed value was not set: %s"),
                       gtk_label_get_text (self->refusal_text));
  update (self);
}

static void
on_closing (SvlValueEditor *self)
{
  set_typing (self, FALSE);
}

static void
on_typed (SvlValueEditor *self)
{
  if (self->is_filling)
    return;

  show_refusal (self, NULL);
  set_typing (self, TRUE);
}

static void
on_left (SvlValueEditor *self)
{
  /* Going to another window is not a decision. */
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (window && gtk_window_is_active (GTK_WINDOW (window)) &&
      gtk_widget_get_mapped (GTK_WIDGET (self)))
    flush (self);
}

static void
on_toggled (SvlValueEditor *self)
{
  g_autofree char *text = NULL;
  gboolean was_true;

  if (self->is_filling)
    return;

  text = svl_boolean_dup_opposite (gtk_label_get_text (self->toggle_text), &was_true);
  svl_edits_try (self->session, SVL_EDIT_SET_VALUE, self->node, text);
  update (self);
}

static void
finish (SvlValueEditor *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-view", NULL);
}

static void
on_enter (SvlValueEditor *self)
{
  if (flush (self))
    finish (self);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlValueEditor *self = SVL_VALUE_EDITOR (widget);

  if (g_str_equal (action, "value.commit")) {
    on_enter (self);
    return;
  }

  if (g_str_equal (action, "value.force") && !commit (self, SVL_EDIT_FORCE_VALUE))
    return;
  if (g_str_equal (action, "value.revert"))
    svl_edits_try (self->session, SVL_EDIT_REVERT, self->node, NULL);
  update (self);
  finish (self);
}

static gboolean
svl_value_editor_grab_focus (GtkWidget *widget)
{
  SvlValueEditor *self = SVL_VALUE_EDITOR (widget);

  if (is_showing (self, "toggle"))
    return gtk_widget_grab_focus (GTK_WIDGET (self->toggle));

  if (is_showing (self, "area")) {
    g_signal_emit_by_name (self->area, "select-all", TRUE);
    return gtk_widget_grab_focus (GTK_WIDGET (self->area));
  }

  if (!is_showing (self, "field") || !gtk_widget_grab_focus (self->field))
    return FALSE;
  gtk_editable_select_region (GTK_EDITABLE (self->field), 0, -1);
  return TRUE;
}

static void
svl_value_editor_class_init (SvlValueEditorClass *klass)
{
  static const char *const actions[] = { "value.cancel", "value.commit", "value.force",
                                         "value.revert" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = svl_value_editor_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/value-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, editors);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, field);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, area);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, toggle);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, toggle_text);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, preview);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, hint);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, refusal);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, refusal_text);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, force);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, original);
  gtk_widget_class_bind_template_child (widget_class, SvlValueEditor, original_text);
  gtk_widget_class_bind_template_callback (widget_class, on_enter);
  gtk_widget_class_bind_template_callback (widget_class, on_left);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "value.cancel", NULL);
}

static void
svl_value_editor_init (SvlValueEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->original, self->original_text);
  svl_show_while_text (self->refusal, self->refusal_text);
  svl_flag_while_text (self->field, self->refusal_text);
}

void
svl_value_editor_set_session (SvlValueEditor *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "closing", G_CALLBACK (on_closing), self);
  svl_session_observe (session, "notify::document", G_CALLBACK (on_revision_changed), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (on_selection_changed), self);
  svl_session_observe (session, "notify::saved-document", G_CALLBACK (on_revision_changed), self);
  g_signal_connect_object (svl_typing_get (session), "flush", G_CALLBACK (flush), self,
                           G_CONNECT_SWAPPED);
}
