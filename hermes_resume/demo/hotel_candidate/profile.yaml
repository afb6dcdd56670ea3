# Odalys Thornbury is fictional, as are her employers and her school.
name: Odalys Thornbury
headline: Hotel Front Office Manager
summary: Front office manager who has run the desk, the night shift and group arrivals at hotels of up to 240 rooms.
email: odalys.thornbury@example.com
phone: "+1 912 555 0142"
location: Savannah, GA

target_roles: [Front Office Manager, Guest Services Manager, Hotel Operations Manager, Event Manager, Office Manager]

search:
  countries: [US]
  places: [Savannah]
  workplaces: [onsite, hybrid, remote]
  employment_types: [full_time]

authorization:
  citizen_of: [US]
  may_work_in: [US]

skills:
  provable:
    Systems: [Opera PMS, Excel]
    Practices: [Scheduling, Training, Night audit]

education:
  - {school: Tidemarsh Community College, degree: Associate of Science in Hospitality Management, dates: 2014 - 2016}
certifications:
  - {name: CPR and First Aid}
