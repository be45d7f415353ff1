#include "load/load-picker.h"

#include <glib/gi18n.h>

#include "inspect/profile/loads.h"

struct _SvlLoadPicker {
  AdwBin parent_instance;

  GtkDropDown *drop_down;
  GtkStringList *titles; /* All loads or the latest, and then each. */
  gboolean is_listing;

  SvlTraceWatch *watch;
  SvlProfile *profile;
};

G_DEFINE_FINAL_TYPE (SvlLoadPicker, svl_load_picker, ADW_TYPE_BIN)

static guint chosen_signal;

/* Adds the loads that the list lacks. */
static void
list_loads (SvlLoadPicker *self)
{
  const GPtrArray *loads = svl_trace_watch_get_loads (self->watch);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (self->titles));

  for (guint i = n_listed - 1; loads && i < loads->len; i++)
    g_ptr_array_add (titles,
                     svl_load_span_dup_title (svl_profile_get_load (loads->pdata[i], 0), i));
  g_ptr_array_add (titles, NULL);
  gtk_string_list_splice (self->titles, n_listed, 0, (const char *const *) titles->pdata);
}

/* A trace that was read whole starts on the load with the worst frame. */
static void
list_loads_afresh (SvlLoadPicker *self)
{
  gboolean is_live = svl_trace_watch_is_live (self->watch);
  const GPtrArray *loads = svl_trace_watch_get_loads (self->watch);
  guint worst = 0;

  for (guint i = 0; !is_live && loads && i < loads->len; i++)
    if (worst == 0 || svl_profile_get_worst_frame_ms (loads->pdata[i]) >
                        svl_profile_get_worst_frame_ms (loads->pdata[worst - 1]))
      worst = i + 1;

  self->is_listing = TRUE;
  gtk_string_list_splice (self->titles, 0, g_list_model_get_n_items (G_LIST_MODEL (self->titles)),
                          (const char *[]){ is_live ? _ ("Latest Load") : _ ("All Loads"), NULL });
  list_loads (self);
  gtk_drop_down_set_selected (self->drop_down, worst);
  self->is_listing = FALSE;
}

/* A new reference to the chosen profile, or NULL without a trace. */
static SvlProfile *
dup_chosen (SvlLoadPicker *self)
{
  const GPtrArray *loads = svl_trace_watch_get_loads (self->watch);
  guint choice = gtk_drop_down_get_selected (self->drop_down);

  if (!loads)
    return NULL;
  if (choice > 0 && choice <= loads->len)
    return svl_profile_ref (loads->pdata[choice - 1]);
  if (!svl_trace_watch_is_live (self->watch))
    return svl_profile_ref (svl_trace_watch_get_file (self->watch)->profile);
  if (svl_trace_watch_get_current (self->watch))
    return svl_profile_ref (svl_trace_watch_get_current (self->watch));
  return loads->len > 0 ? svl_profile_ref (loads->pdata[loads->len - 1])
                        : svl_profile_new (SVL_SOURCE_MEASURED_IN_GAME);
}

/* Returns whether it is another one. */
static gboolean
take_chosen (SvlLoadPicker *self)
{
  SvlProfile *old = self->profile;

  self->profile = dup_chosen (self);
  if (old == self->profile) {
    g_clear_pointer (&old, svl_profile_unref);
    return FALSE;
  }
  svl_free_on_worker (old, (GDestroyNotify) svl_profile_unref);
  return TRUE;
}

gboolean
svl_load_picker_is_mid_load (SvlLoadPicker *self)
{
  return self->profile && self->profile == svl_trace_watch_get_current (self->watch) &&
         svl_profile_get_load (self->profile, 0)->is_open;
}

gboolean
svl_load_picker_has_choice (SvlLoadPicker *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->titles)) > 1;
}

guint
svl_load_picker_get_number (SvlLoadPicker *self)
{
  return gtk_drop_down_get_selected (self->drop_down);
}

SvlProfile *
svl_load_picker_get_profile (SvlLoadPicker *self)
{
  return self->profile;
}

gboolean
svl_load_picker_update (SvlLoadPicker *self, SvlTraceWatch *watch, SvlTraceChange change)
{
  self->watch = watch;
  if (change == SVL_TRACE_GREW)
    list_loads (self);
  else
    list_loads_afresh (self);
  return take_chosen (self);
}

static void
on_selected (SvlLoadPicker *self)
{
  if (self->watch && !self->is_listing && take_chosen (self))
    g_signal_emit (self, chosen_signal, 0);
}

static void
svl_load_picker_finalize (GObject *object)
{
  SvlLoadPicker *self = SVL_LOAD_PICKER (object);

  g_clear_pointer (&self->profile, svl_profile_unref);
  G_OBJECT_CLASS (svl_load_picker_parent_class)->finalize (object);
}

static void
svl_load_picker_class_init (SvlLoadPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_load_picker_finalize;
  chosen_signal = g_signal_new ("chosen", SVL_TYPE_LOAD_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/load/load-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlLoadPicker, drop_down);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadPicker, titles);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
svl_load_picker_init (SvlLoadPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
