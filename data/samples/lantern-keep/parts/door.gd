extends Area2D

@export_file("*.tscn") var destination: String
@export var next_level: PackedScene


func enter() -> void:
	if next_level:
		get_tree().change_scene_to_packed(next_level)
	else:
		get_tree().change_scene_to_file(destination)
