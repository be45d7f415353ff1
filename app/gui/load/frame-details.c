#include "load/frame-details.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "load/phrases.h"

struct _SvlFrameDetails {
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *remark;
  GtkLabel *slice;
  GtkWidget *warning;
  GtkLabel *warning_text;
};

G_DEFINE_FINAL_TYPE (SvlFrameDetails, svl_frame_details, ADW_TYPE_BIN)

static char *
describe_unsplittable (const SvlLoadState *state)
{
  const SvlUnsplittable *longest = &g_array_index (state->unsplittable, SvlUnsplittable, 0);
  const SvlSlice *slice = svl_profile_get_slice (state->profile, longest->slice);
  g_autofree char *name = svl_dup_work_name (svl_profile_get_work (state->profile, slice->work));
  g_autofree char *time = svl_format_duration (longest->ms);
  guint others = state->unsplittable->len - 1;

  if (others == 0)
    /* Translators: the name of a slice, and its time. */
    return g_strdup_printf (_ ("No budget can split “%s”, which takes %s."), name, time);

  /* Translators: the name of a slice, its time, and a count. */
  return g_strdup_printf (ngettext ("No budget can split “%s”, which takes %s, or %u other slice.",
                                    "No budget can split “%s”, which takes %s, or %u other slices.",
                                    others),
                          name, time, others);
}

static void
on_changed (SvlFrameDetails *self, SvlLoadPlayer *player)
{
  const SvlLoadState *state = svl_load_player_get_state (player);
  g_autofree char *text = state && state->unsplittable->len > 0 ? describe_unsplittable (state)
                                                                : NULL;

  gtk_label_set_text (self->warning_text, text);
}

static const char *
get_remark (const SvlLoadState *state, guint32 frame)
{
  if (svl_profile_is_over_budget (state->profile, frame))
    return _ ("over budget");
  return state->finished && frame == svl_profile_get_worst_frame (state->profile) ? _ ("worst")
                                                                                  : "";
}

static void
on_selected (SvlFrameDetails *self, SvlLoadPlayer *player)
{
  const SvlLoadState *state = svl_load_player_get_state (player);
  const SvlSlice *slice = svl_load_player_get_slice (player);
  guint32 frame = svl_load_player_get_frame (player);
  g_autofree char *description = slice ? svl_describe_slice (state->profile, slice) : NULL;

  if (frame != SVL_NO_FRAME) {
    g_autofree char *title = svl_dup_frame_title (state->profile, frame);

    gtk_label_set_text (self->title, title);
    gtk_label_set_text (self->remark, get_remark (state, frame));
    gtk_label_set_text (self->slice, slice ? description : _ ("It has no load work."));
  } else {
    gtk_label_set_text (self->title, slice ? _ ("Outside the frames") : _ ("No frame yet"));
    gtk_label_set_text (self->remark, "");
    gtk_label_set_text (self->slice,
                        slice ? description : _ ("Space plays the load.\nThe full stop steps."));
  }
}

static void
svl_frame_details_class_init (SvlFrameDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/load/frame-details.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlFrameDetails, title);
  gtk_widget_class_bind_template_child (widget_class, SvlFrameDetails, remark);
  gtk_widget_class_bind_template_child (widget_class, SvlFrameDetails, slice);
  gtk_widget_class_bind_template_child (widget_class, SvlFrameDetails, warning);
  gtk_widget_class_bind_template_child (widget_class, SvlFrameDetails, warning_text);
}

static void
svl_frame_details_init (SvlFrameDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_frame_details_set_player (SvlFrameDetails *self, SvlLoadPlayer *player)
{
  g_object_bind_property (player, "has-unsplittable", self->warning, "visible",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (player, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (player, "selection-changed", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
}
