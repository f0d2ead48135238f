"""footfall: the catalogue, generator and command line of the dbt package."""
